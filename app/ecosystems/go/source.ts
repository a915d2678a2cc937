import type { SourceRules } from '../source-rules';
import { parseGoMod } from './go-mod';

/** A module's zip is a folder of its repository, and Go writes nothing into it. */
export const goSource: SourceRules = {
  claims({ name, version }) {
    const commit = /[.-]\d{14}-([\da-f]{12})(?:\+incompatible)?$/.exec(version ?? '')?.[1];
    return {
      address: name && `https://${name.split('/', 3).join('/')}`,
      recorded: commit ? { commit, where: 'the version' } : null,
    };
  },
  manifestPaths: /(?:^|\/)go\.mod$/,
  declares: (text, name) => parseGoMod(text).some(({ verb, words }) => verb === 'module' && words[0] === name),
};
