import { spawnSync } from 'node:child_process';
import { TareError } from '../../model/errors';

export function hasProgram(name: string): boolean {
  return spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0;
}

/** Installs Debian packages when running as root with apt; otherwise fails with the command to copy. */
export function installSystemPackages(
  packages: string[],
  purpose: string,
  tell: (message: string) => void,
  mayInstall = (_command: string) => true,
): void {
  const command = `apt-get install -y ${packages.join(' ')}`;
  const refuse = () => new TareError(`${purpose}. Install with: sudo ${command}`);
  if (process.getuid?.() !== 0 || !hasProgram('apt-get') || !mayInstall(command)) throw refuse();
  tell(`installing ${packages.join(' ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const apt = (...args: string[]) =>
    spawnSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  apt('update');
  if (apt('install', '-y', '--no-install-recommends', ...packages).status !== 0) throw refuse();
}

/** Makes sure that the shared libraries of a Linux Electron are there. */
export function ensureLibraries(
  executable: string,
  tell: (message: string) => void,
  mayInstall?: (command: string) => boolean,
): void {
  const listing = spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout ?? '';
  const missing = listing.match(/(?<!\S)\S+(?= => not found)/g);
  if (!missing) return;
  // Newer Debian and Ubuntu releases have renamed the sound library.
  const sound = spawnSync('apt-cache', ['show', 'libasound2t64']).status === 0 ? 'libasound2t64' : 'libasound2';
  const packages = ['libgtk-3-0', 'libnss3', sound, 'libgbm1', 'libxss1', 'libxtst6', 'fonts-dejavu-core'];
  installSystemPackages(
    packages,
    `Electron needs system libraries that are missing (${missing[0]} among them)`,
    tell,
    mayInstall,
  );
}
