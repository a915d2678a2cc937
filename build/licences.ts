import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, builtPath } from '../app/runtime/paths';

interface LockedPackage {
  version: string;
  license?: string;
  dev?: boolean;
}

const NOTICE = /^(?:licen[cs]e|copying|notice|thirdpartynotices)/i;

/** Collects the licence of every package that the product depends on, and so of all that can be in its bundles. */
export function writeLicences(): void {
  const lock = JSON.parse(readFileSync(join(PROJECT_ROOT, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, LockedPackage>;
  };
  const sections = Object.entries(lock.packages).flatMap(([path, { version, license = 'see below', dev }]) => {
    const folder = join(PROJECT_ROOT, path);
    if (path === '' || dev || !existsSync(folder)) return [];
    const notices = readdirSync(folder, { withFileTypes: true }).filter(
      (file) => file.isFile() && NOTICE.test(file.name),
    );
    const texts = notices.map(({ name }) => readFileSync(join(folder, name), 'utf8').trim());
    return [[`${path.split('node_modules/').at(-1)} ${version} (${license})`, ...texts].join('\n\n')];
  });
  writeFileSync(builtPath('THIRD-PARTY-LICENSES.txt'), `${sections.join(`\n\n${'='.repeat(80)}\n\n`)}\n`);
}
