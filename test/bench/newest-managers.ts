// The newest release of each package manager, with the runtimes that they need. They are fetched again after a day.
import { execFileSync } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { hasProgram } from '../../app/platform/system/system-packages';
import { MANAGERS_FOLDER } from './package-managers';

const FOLDER = join(MANAGERS_FOLDER, 'newest');
const DAY_MS = 24 * 3600_000;
const FROM_CONDA = 'nodejs python pip rust go-nocgo maven ruby';
const FROM_NPM = 'npm@latest pnpm@latest yarn@latest berry@npm:@yarnpkg/cli-dist@latest bun@latest';
/** PDM accepts hishel 2, and then fails at its first request. */
const FROM_PYPI = 'pip uv poetry pdm hishel<2 pipenv';

const program = (name) => join(FOLDER, 'conda/bin', name);
const installed = (path) => join(FOLDER, 'node_modules', path);
const PATH = [program(''), process.env.PATH].join(delimiter);
const run = (name, words, ...more) =>
  execFileSync(name, [...words.split(' '), ...more], { env: { ...process.env, PATH }, stdio: ['ignore', 'ignore', 2] });

const stamp = join(FOLDER, 'fetched');
if (Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) > DAY_MS) {
  if (!hasProgram('micromamba'))
    throw new Error('micromamba is missing: install it to get the newest package managers');
  rmSync(FOLDER, { recursive: true, force: true });
  run('micromamba', `create --yes --quiet --channel conda-forge ${FROM_CONDA} --prefix`, join(FOLDER, 'conda'));
  run(program('npm'), `install ${FROM_NPM} --prefix`, FOLDER);
  run(program('python'), `-m pip install --quiet --upgrade ${FROM_PYPI}`);
  writeFileSync(stamp, '');
}

/** As `MANAGERS`. Cargo, Go and Maven are found on `env.PATH`. */
export const NEWEST = {
  env: { PATH, PYTHONPATH: undefined, GOROOT: undefined, JAVA_HOME: undefined },
  npm: [program('node'), installed('npm/bin/npm-cli.js')],
  pnpm: [program('node'), installed('pnpm/bin/pnpm.mjs')],
  yarn: [program('node'), installed('yarn/bin/yarn.js')],
  berry: [program('node'), installed('berry/bin/yarn.js')],
  bun: [installed('.bin/bun')],
  python: [program('python')],
  uv: [program('uv')],
  poetry: [program('poetry')],
  bundler: [program('bundle')],
};
