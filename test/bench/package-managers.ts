// The package managers that benchmarks take as oracles. Those that the machine lacks are installed once, and kept.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { hasProgram } from '../../app/platform/system/system-packages';

export const MANAGERS_FOLDER = join(envPaths('tare', { suffix: '' }).cache, 'bench/package-managers');
export const PYTHONPATH = join(MANAGERS_FOLDER, 'python');

const FROM_NPM =
  'pnpm@10 yarn@1 berry@npm:@yarnpkg/cli-dist@4 bun @pnpm/lockfile.fs@1001 @pnpm/lockfile.utils@1003 @pnpm/logger@1001';
/** PDM accepts hishel 2, and then fails at its first request. */
const FROM_PYPI = 'uv poetry pdm hishel<2 pipenv';

mkdirSync(MANAGERS_FOLDER, { recursive: true });
if (!existsSync(join(MANAGERS_FOLDER, 'node_modules')))
  execFileSync('npm', ['install', '--prefix', MANAGERS_FOLDER, ...FROM_NPM.split(' ')]);
if (!existsSync(PYTHONPATH))
  execFileSync('python3', ['-m', 'pip', 'install', '--target', PYTHONPATH, ...FROM_PYPI.split(' ')]);

const installed = (path) => join(MANAGERS_FOLDER, 'node_modules', path);
const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();

/** Each as a program and its first arguments. */
export const MANAGERS = {
  pnpm: [process.execPath, installed('pnpm/bin/pnpm.cjs')],
  yarn: [process.execPath, installed('yarn/bin/yarn.js')],
  berry: [process.execPath, installed('berry/bin/yarn.js')],
  bun: [installed('.bin/bun')],
  python: [python],
  uv: [join(PYTHONPATH, 'bin/uv')],
  poetry: [python, '-m', 'poetry'],
  bundler: [['bundle', 'bundle3.1', 'bundle3.3'].find(hasProgram)],
};
