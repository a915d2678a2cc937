import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { TOOLS, output } from './kept';

/** A kept folder with these packages installed: under `node_modules` for npm, and at its top for pip. */
export function installed(ecosystem, specs) {
  const folder = join(TOOLS, `${ecosystem}-${specs.join('+').replace(/[^\w.+-]+/g, '-')}`);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}`;
  mkdirSync(partial, { recursive: true });
  if (ecosystem === 'npm')
    output('npm', ['install', '--ignore-scripts', '--no-audit', '--legacy-peer-deps', '--prefix', partial, ...specs]);
  else output('python3', ['-m', 'pip', 'install', '--quiet', '--no-compile', '--target', partial, ...specs]);
  renameSync(partial, folder);
  return folder;
}
