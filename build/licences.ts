import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtPath } from '../app/platform/paths';

const NOTICE = /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i;
const PACKAGE_FOLDER = /^[^\0].*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** Collects the licence of every package that has a file in the bundles. */
export function writeLicences(bundledFiles: Iterable<string>): void {
  const folders = new Set([...bundledFiles].flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const sections = [...folders].toSorted().map((folder) => {
    const read = (name: string) => readFileSync(join(folder, name), 'utf8').trim();
    const { name, version, license = 'see below' } = JSON.parse(read('package.json')) as Record<string, string>;
    const notices = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && NOTICE.test(file.name),
    );
    return [`${name} ${version} (${license})`, ...notices.map((file) => read(file.name))].join('\n\n');
  });
  writeFileSync(builtPath('THIRD-PARTY-LICENSES.txt'), `${sections.join(`\n\n${'='.repeat(80)}\n\n`)}\n`);
}
