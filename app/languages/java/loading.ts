import type { LoadingRules } from '../references';

export const JAVA_LOADING: LoadingRules = {
  // In a jar, a folder named `test` is a package like any other.
  standing: (path) => (/(?:^|\/)src\/test\//.test(path) ? 'tests' : { runs: 'a class that any program can load' }),
};
