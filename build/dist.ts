// Usage: npm run dist [-- TARGET…], where a target is one of electron-builder's, such as dir or deb.
import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { Arch, Platform, build } from 'electron-builder';
import { CONDA_ELECTRON_VERSION } from '../app/platform/system/conda-electron';
import { findElectron } from '../app/platform/system/find-electron';
import { PROJECT_ROOT } from '../app/platform/paths';
import { hasProgram, installSystemPackages } from '../app/platform/system/system-packages';
import { copyCompiler } from './compiler';

const electron = findElectron(console.error);
/** Electron's own download failed, and electron-builder's tools come from the same place. */
const isCutOff = electron.includes(`electron-${CONDA_ELECTRON_VERSION}`);
const targets = process.argv.length > 2 ? process.argv.slice(2) : isCutOff ? ['tar.gz', 'zip'] : undefined;

if (isCutOff) {
  if (!hasProgram('7za'))
    installSystemPackages(['p7zip-full'], 'Archives are packed with 7za, which is missing', console.error);
  process.env.ELECTRON_BUILDER_7ZIP_PATH ??= execFileSync('sh', ['-c', 'command -v 7za'], { encoding: 'utf8' }).trim();
}
// 7-Zip's highest level takes minutes, for a few percent.
process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL ??= '3';
await build({
  projectDir: PROJECT_ROOT,
  targets: Platform.current().createTarget(targets),
  publish: 'never',
  config: {
    ...(isCutOff && { electronDist: dirname(electron), electronVersion: CONDA_ELECTRON_VERSION }),
    afterPack: ({ electronPlatformName, arch, appOutDir, packager }) =>
      copyCompiler(electronPlatformName, Arch[arch], join(packager.getResourcesDir(appOutDir), 'typescript')),
  },
});
