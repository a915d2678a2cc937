import { posix } from 'node:path';
import {
  type LoadingRules,
  type Need,
  type PackageFiles,
  type Reference,
  UNPLACED,
  beside,
  isNamedAsTest,
} from '../references';

const REQUIRE = /\b(require_relative|require|load|autoload)\b[^"'\n]{0,100}["']([^"'\n#]{1,300})(["'#])/g;

function* references(text: string, path: string, files: PackageFiles): Generator<Reference> {
  for (const { 1: verb, 2: written = '', 3: end, index: at } of text.matchAll(REQUIRE)) {
    const places = [beside(path, written), ...(verb === 'require_relative' ? [] : [posix.join('lib', written)])];
    if (end === '#' && written.endsWith('/')) {
      yield { how: 'computes', written, at, targets: places.map((place) => posix.join(place, '**')) };
    } else {
      const targets = places.flatMap((place) => [place, `${place}.rb`]).filter((each) => files.entries.has(each));
      yield { how: 'imports', written, at, targets };
    }
  }
}

function* needs(text: string, path: string, { entries, folders }: PackageFiles): Generator<Need> {
  for (const { 1: name = '', index: at } of text.matchAll(/^require_relative[ (]["']([\w./-]{1,200})["']\)?$/gm)) {
    const isShipped = ['', '.rb', '.so', '.bundle', '.jar'].some((end) => entries.has(beside(path, name) + end));
    // An extension is compiled during the install.
    if (!isShipped && !folders.has('ext')) yield { kind: 'file', name, at };
  }
}

export const RUBY_LOADING: LoadingRules = {
  standing(path, files) {
    if (path.startsWith('lib/')) return { runs: 'in lib/, so it can be required' };
    return isNamedAsTest(path, files) || path.startsWith('features/') ? 'tests' : UNPLACED;
  },
  references,
  needs,
};
