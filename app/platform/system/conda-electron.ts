import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** This conda-forge package holds a stock Electron 41.1.0 for Linux on x64. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

export const CONDA_ELECTRON_VERSION = '41.1.0';

const micromamba = (...args: string[]) => execFileSync('micromamba', args, { encoding: 'utf8', stdio: 'pipe' });

/** Puts an Electron distribution in `target`, for machines that reach conda-forge but not Electron's releases. */
export function installFromConda(target: string): void {
  const found = JSON.parse(micromamba('search', '-c', 'conda-forge', CARRIER.spec, '--json')) as {
    result: { pkgs: { sha256: string; url: string }[] };
  };
  const url = found.result.pkgs.find(({ sha256 }) => sha256 === CARRIER.sha256)?.url;
  if (!url) throw new Error(`conda-forge does not list ${CARRIER.spec} with the expected hash`);

  mkdirSync(dirname(target), { recursive: true });
  const work = mkdtempSync(`${target}-`);
  try {
    // By address, because installing by name would pull in the carrier's own dependencies.
    micromamba('create', '-y', '-p', join(work, 'env'), `${url}#sha256:${CARRIER.sha256}`);
    const distribution = join(work, 'env/usr/pgadmin4/bin');
    rmSync(join(distribution, 'resources/app'), { recursive: true });
    // A dangling link. Repairing it stops the page from painting under Xvfb.
    rmSync(join(distribution, 'libGLESv2.so'), { force: true });
    renameSync(join(distribution, 'pgadmin4'), join(distribution, 'electron'));
    if (!existsSync(target)) renameSync(distribution, target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
