import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf } from '../../fixtures/scratch';
import { TOOLS, keptAnswer, output } from './kept';

const APIDIFF = join(TOOLS, 'apidiff');

/** The two zips, and the symbols that apidiff calls incompatible. */
export function askApidiff(name, versions) {
  return keptAnswer(`apidiff ${name} ${versions}`, () => {
    if (!existsSync(APIDIFF))
      output('go', ['install', 'golang.org/x/exp/cmd/apidiff@latest'], { env: { ...process.env, GOBIN: TOOLS } });
    const sides = versions.map((version) => {
      const cwd = folderOf({ 'go.mod': 'module client\n\ngo 1.22\n' });
      const options = { cwd, env: { ...process.env, GOFLAGS: '-mod=mod' } };
      output('go', ['get', `${name}/...@${version}`], options);
      output(APIDIFF, ['-m', '-w', 'api', name], options);
      return {
        api: join(cwd, 'api'),
        zip: JSON.parse(output('go', ['mod', 'download', '-json', `${name}@${version}`], options)).Zip,
      };
    });
    const lines = output(APIDIFF, ['-m', '-incompatible', ...sides.map(({ api }) => api)]).split('\n');
    const symbols = lines.flatMap((line) => {
      const [, subject, holder] = /^- (?:package )?(.+?)(?:, method set of \*?(.+?))?: /.exec(line) ?? [];
      if (!subject || /(?:^|\/)internal\b/.test(subject)) return [];
      const bare = subject.replace(/[(*)]|\[[^[\]]*\]/g, '');
      const path = holder
        ? `${/^\.\/[^.]*\./.exec(bare)?.[0] ?? ''}${holder.split('.').at(-1)}.${bare.split('.').at(-1)}`
        : bare;
      return path.startsWith(name) ? path : path.startsWith('./') ? name + path.slice(1) : `${name}.${path}`;
    });
    return { files: sides.map(({ zip }) => zip), incompatible: [...new Set(symbols)] };
  });
}
