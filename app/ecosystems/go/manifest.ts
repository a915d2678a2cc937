import type { Entry } from '../../core/archive/entry';
import { type Manifest, emptyManifest, singleField } from '../manifest';
import { manifestText } from '../roots';
import { parseGoMod } from './go-mod';

const PATH = 'go.mod';

/** Go runs nothing of a module when it fetches or builds it, so there are no hooks. */
export function goManifest(entries: Map<string, Entry>): Manifest {
  const directives = parseGoMod(manifestText(entries.get(PATH)));
  const field = (name: string) => {
    const directive = directives.find(({ verb }) => verb === name);
    return singleField({ path: PATH, line: directive?.line ?? null }, directive?.words[0]);
  };
  return {
    ...emptyManifest(),
    dependencies: directives
      .filter(({ verb }) => verb === 'require')
      .map(({ words: [name = '', range = ''], comment, line }) => ({
        name,
        range,
        scope: /^indirect\b/.test(comment) ? 'indirect' : 'runtime',
        remote: false,
        path: PATH,
        line,
      })),
    fields: new Map([
      ['Go version', field('go')],
      ['toolchain', field('toolchain')],
    ]),
  };
}
