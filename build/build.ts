import { copyFileSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT, builtPath } from '../app/platform/paths';

const SOURCES = ['app', 'main', 'renderer', 'build'];
/** Copied last, so its time is that of the last finished build. */
const ICON = builtPath('icon.png');

function isStale(): boolean {
  if (!existsSync(ICON)) return true;
  const builtAt = statSync(ICON).mtimeMs;
  const files = SOURCES.flatMap((folder) =>
    readdirSync(join(PROJECT_ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  return [...files, 'package.json'].some((file) => statSync(join(PROJECT_ROOT, file)).mtimeMs > builtAt);
}

if (!process.argv.includes('--if-stale') || isStale()) {
  const { bundleNode, bundleRenderer, bundledFiles, copyGrammars } = await import('./bundles');
  rmSync(builtPath(), { recursive: true, force: true });
  await Promise.all([bundleNode(), bundleRenderer()]);
  copyGrammars();
  (await import('./licences')).writeLicences(bundledFiles);
  copyFileSync(join(PROJECT_ROOT, 'build/icon.png'), ICON);
}

// They take as long as all the rest, and only a package that is installed needs them.
if (process.argv.includes('--types') && !existsSync(builtPath('node', 'index.d.cts')))
  await (await import('./bundles')).bundleTypes();
