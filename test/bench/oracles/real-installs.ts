// What tsc, pyright and Go report for a project that its own package manager has installed. An error is `[place, key, text]`.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { folderOf, scratchFolder } from '../../fixtures/scratch';
import { managed, run } from '../lock-tools';
import { TOOLS, output } from './kept';

const [uv, poetry] = ['uv', 'poetry'].map(managed);

const NODE_INSTALLS = {
  'pnpm-lock.yaml': (cwd, flags) =>
    managed('pnpm')(cwd, 'install', '--no-frozen-lockfile', '--ignore-scripts', ...flags),
  'yarn.lock'(cwd) {
    if (!readFileSync(join(cwd, 'yarn.lock'), 'utf8').includes('__metadata:'))
      return managed('yarn')(cwd, 'install', '--ignore-scripts', '--ignore-engines');
    // The project's settings name plugins, which would run.
    writeFileSync(join(cwd, '.yarnrc.yml'), 'nodeLinker: node-modules\nchecksumBehavior: update\n');
    return managed('berry')(cwd, 'install', '--mode=skip-build');
  },
  'package-lock.json': (cwd) => run(cwd, 'npm', 'ci', '--ignore-scripts', '--legacy-peer-deps', '--no-audit'),
};

export function nodeInstall(folder, { within = '.', configs = ['tsconfig.json'], flags = [] }) {
  const cwd = join(folder, within);
  Object.entries(NODE_INSTALLS).find(([name]) => existsSync(join(cwd, name)))[1](cwd, flags);
  const errorsIn = (config) => {
    const tsc = ['node_modules/typescript/bin/tsc', '-p', config, '--noEmit', '--pretty', 'false'];
    const { stdout, stderr } = spawnSync(process.execPath, tsc, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (stderr) throw new Error(stderr);
    return [...stdout.matchAll(/^(\S.*?)\((\d+),(\d+)\): error (TS\d+)(.*)/gm)]
      .filter(([, path]) => !path.includes('node_modules/') && !path.endsWith('.json'))
      .map(([, path, line, column, code, text]) => {
        const place = `${posix.join(within, path)}:${line}`;
        return [place, `${place}:${column}:${code}`, code + text];
      });
  };
  return { errors: () => configs.flatMap(errorsIn) };
}

export function pythonInstall(folder, { python = '3.11', within = '.' }) {
  const cwd = join(folder, within);
  const isUv = existsSync(join(cwd, 'uv.lock'));
  // A version manager would look for the Python that this file names.
  rmSync(join(cwd, '.python-version'), { force: true });
  if (!isUv) poetry(cwd, 'install', '--no-root', '--all-extras');
  const lib = join(cwd, '.venv/lib');
  const site = join(lib, isUv ? `python${python}` : readdirSync(lib)[0], 'site-packages');
  const install = (...args) =>
    uv(scratchFolder(), 'pip', 'install', '--no-deps', '--target', site, '--python-version', python, ...args);
  if (isUv) {
    const listed = uv(
      cwd,
      'export',
      '--frozen',
      '--no-hashes',
      '--no-emit-workspace',
      '--all-packages',
      '--all-groups',
      '--all-extras',
    );
    install('-r', join(folderOf({ 'requirements.txt': listed }), 'requirements.txt'));
  }
  const settings = { venvPath: '.', venv: '.venv', pythonVersion: python, enableTypeIgnoreComments: false };
  writeFileSync(join(cwd, 'pyrightconfig.json'), JSON.stringify(settings));
  function errors() {
    const pyright = join(PROJECT_ROOT, 'node_modules/pyright/index.js');
    const { stdout } = spawnSync(process.execPath, [pyright, '--outputjson'], { cwd, maxBuffer: 2 ** 28 });
    return JSON.parse(stdout)
      .generalDiagnostics.filter(({ severity }) => severity === 'error')
      .map(({ file, range: { start }, rule, message }) => {
        const place = `${relative(folder, file)}:${start.line + 1}`;
        return [place, `${place}:${start.character}:${rule}`, message.split('\n')[0]];
      });
  }
  function errorsWith(name, version, current) {
    install(/^\d/.test(version) ? `${name}==${version}` : name + version);
    const found = errors();
    if (current) install(`${name}==${current}`);
    return found;
  }
  return { errors, errorsWith };
}

function goErrorsProgram() {
  const program = join(TOOLS, 'go-errors');
  if (existsSync(program)) return program;
  const cwd = folderOf({ 'main.go': readFileSync(join(import.meta.dirname, 'go-errors.go'), 'utf8') });
  output('go', ['mod', 'init', 'oracle'], { cwd });
  output('go', ['get', 'golang.org/x/tools/go/packages@v0.40.0'], { cwd });
  output('go', ['build', '-o', program], { cwd });
  return program;
}

export function goInstall(cwd) {
  function errors(flags = '-mod=readonly') {
    const text = output(goErrorsProgram(), [], { cwd, env: { ...process.env, GOFLAGS: `${flags} -buildvcs=false` } });
    return Array.from(text.matchAll(/^(\/[^:]+):(\d+):(\d+): ([^\t].*)/gm), ([, file, line, column, message]) => {
      const place = `${relative(cwd, file)}:${line}`;
      return [place, `${place}:${column}`, message];
    });
  }
  function errorsWith(name, version, current) {
    const modfile = join(folderOf({ 'go.mod': readFileSync(join(cwd, 'go.mod'), 'utf8') }), 'go.mod');
    const edit = current ? `-replace=${name}=${name}@${version}` : `-require=${name}@${version}`;
    output('go', ['mod', 'edit', edit, modfile]);
    return errors(`-mod=mod -modfile=${modfile}`);
  }
  return { errors, errorsWith };
}
