import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { TareError } from '../../model/errors';

const TIMEOUT_MS = 300_000;

/** Electron's installer prints only "fetch failed" for a connection that fails, so the cause is printed before it. */
const INSTALL = `diagnostics_channel.subscribe('undici:request:error', ({ error }) => console.error('Error:', error.message || error.code));
require('./install.js')`;

/** The program that Electron's installer has put into a folder, if any. */
export function downloadedInto(folder: string): string | undefined {
  const pointer = join(folder, 'path.txt');
  return existsSync(pointer) ? [join(folder, 'dist', readFileSync(pointer, 'utf8'))].find(existsSync) : undefined;
}

/** The installer writes beside itself, which a user cannot after `sudo npm install -g`. So a copy of it runs in `target`. */
export function downloadElectron(packageFolder: string, target: string): string {
  for (const name of ['install.js', 'package.json', 'checksums.json'])
    cpSync(join(packageFolder, name), join(target, name));
  const libraries = createRequire(join(packageFolder, 'install.js')).resolve.paths('@electron/get') ?? [];
  const hasProxy = Object.entries(process.env).some(([name, value]) => /^https?_proxy$/i.test(name) && value);
  const { stderr, error } = spawnSync(process.execPath, ['--eval', INSTALL], {
    cwd: target,
    env: { ...(hasProxy && { ELECTRON_GET_USE_PROXY: 'true' }), ...process.env, NODE_PATH: libraries.join(delimiter) },
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
  });
  const executable = downloadedInto(target);
  if (executable) return executable;
  const cause = error?.message ?? /^\w*Error\b[^:\n]*: (.*)/m.exec(stderr)?.[1] ?? 'its installer gave no reason';
  throw new TareError(`Electron could not be downloaded (${cause.replace(/(?<=:\/\/)[^/\s]*@/g, '')})`);
}
