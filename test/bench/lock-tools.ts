// For each package manager: how to write a project and lock it, and how the tool itself lists what it locked.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANAGERS, PYTHONPATH } from './package-managers';

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'))),
  PYTHONPATH,
  npm_config_manage_package_manager_versions: 'false',
  POETRY_VIRTUALENVS_IN_PROJECT: 'true',
  YARN_NPM_REGISTRY_SERVER: execFileSync('npm', ['config', 'get', 'registry'], { encoding: 'utf8' })
    .trim()
    .replace(/\/$/, ''),
  YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  YARN_ENABLE_TELEMETRY: 'false',
  YARN_IGNORE_PATH: '1',
  SKIP_YARN_COREPACK_CHECK: '1',
  UV_NATIVE_TLS: '1',
};
export const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

export const managed =
  (name) =>
  (cwd, ...args) =>
    run(cwd, ...MANAGERS[name], ...args);
const [pnpm, yarn, berry, uv, poetry] = ['pnpm', 'yarn', 'berry', 'uv', 'poetry'].map(managed);

export const listedRows = (text, pattern) =>
  [...text.matchAll(pattern)].map(([, name, version]) => `${name} ${version}`);
const treeRows = (tree) =>
  Object.entries(tree.dependencies ?? {}).flatMap(([name, node]) =>
    node.version ? [`${node.from ?? name} ${node.version}`, ...treeRows(node)] : [],
  );

const DEPENDENCIES = [
  { express: '4.18.2', chalk: '4.1.0', debug: '4.3.4', '@types/ms': '0.7.34', 'is-odd': '3.0.1' },
  { express: '4.21.2', chalk: '3.0.0', debug: '4.4.0', '@types/ms': '2.1.0', semver: '7.6.0' },
];
const packageJson = (side) => ({
  'package.json': JSON.stringify({ name: 'app', version: '1.0.0', dependencies: DEPENDENCIES[side] }),
});
const REQUIREMENTS = [
  ['requests==2.31.0', 'Flask==2.3.3', 'six==1.16.0', 'idna==3.10'],
  ['requests[socks]==2.32.3', 'Flask==3.0.3', 'attrs==24.2.0', 'idna==3.7'],
];
const pyproject = (side) => ({
  'pyproject.toml': `[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.11,<4"\ndependencies = ${JSON.stringify(REQUIREMENTS[side])}\n[tool.poetry]\npackage-mode = false\n`,
});
const exported = (cwd) => listedRows(uv(cwd, 'export', '--frozen', '--no-hashes'), /^([\w.-]+)==(\S+)/gm);

const npm = (version) => ({
  lockfile: 'package-lock.json',
  files: packageJson,
  lock: (cwd) => run(cwd, 'npm', 'install', '--package-lock-only', '--ignore-scripts', `--lockfile-version=${version}`),
  list: (cwd) => treeRows(JSON.parse(run(cwd, 'npm', 'ls', '--all', '--json', '--package-lock-only'))),
});

export const TOOLS = {
  'npm, version 1': npm(1),
  'npm, version 2': npm(2),
  'npm, version 3': npm(3),
  pnpm: {
    lockfile: 'pnpm-lock.yaml',
    files: packageJson,
    lock: (cwd) => pnpm(cwd, 'install', '--ignore-scripts'),
    list: (cwd) => treeRows(JSON.parse(pnpm(cwd, 'list', '--json', '--depth', 'Infinity'))[0]),
  },
  'yarn, classic': {
    lockfile: 'yarn.lock',
    files: packageJson,
    lock: (cwd) => yarn(cwd, 'install', '--ignore-scripts', '--registry', env.YARN_NPM_REGISTRY_SERVER),
    list: (cwd) => listedRows(yarn(cwd, 'list', '--no-progress'), /─ (\S+)@(\d+\.\d+\.\d+)$/gm),
  },
  'yarn, Berry': {
    lockfile: 'yarn.lock',
    files: (side) => ({ ...packageJson(side), 'yarn.lock': '' }),
    lock: (cwd) => berry(cwd, 'install', '--mode=skip-build'),
    // A package that Yarn patches is listed as name@patch:name@npm%3Aversion#patch.
    list: (cwd) =>
      listedRows(
        berry(cwd, 'info', '--recursive', '--name-only', '--json'),
        /(?:"|patch:)(@?[^\s"@]+)@npm(?::|%3A)([^"#]+)/g,
      ),
  },
  uv: { lockfile: 'uv.lock', files: pyproject, lock: (cwd) => uv(cwd, 'lock'), list: exported },
  'uv, pylock.toml': {
    lockfile: 'pylock.toml',
    files: pyproject,
    lock: (cwd) => uv(cwd, 'export', '-o', 'pylock.toml'),
    list: exported,
  },
  'uv, requirements.txt': {
    lockfile: 'requirements.txt',
    files: pyproject,
    lock: (cwd) => uv(cwd, 'export', '-o', 'requirements.txt'),
    list: exported,
  },
  poetry: {
    lockfile: 'poetry.lock',
    files: pyproject,
    lock: (cwd) => poetry(cwd, 'lock'),
    list: (cwd) => listedRows(poetry(cwd, 'show', '--all', '--no-ansi'), /^([\w.-]+)\s+(?:\(!\)\s+)?(\d\S*)/gm),
  },
  cargo: {
    lockfile: 'Cargo.lock',
    files: (side) => ({
      'src/lib.rs': '',
      'Cargo.toml': `[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\n${['regex = "=1.9.6"\nitoa = "=1.0.11"\nlog = "=0.4.20"', 'regex = "=1.11.1"\nitoa = "=0.4.8"\nryu = "=1.0.18"'][side]}\n`,
    }),
    lock: (cwd) => run(cwd, 'cargo', 'generate-lockfile'),
    list: (cwd) => listedRows(run(cwd, 'cargo', 'tree', '--prefix', 'none', '--target', 'all'), /^(\S+) v(\S+)/gm),
  },
  go: {
    lockfile: 'go.mod',
    files: () => ({ 'go.mod': 'module app\n\ngo 1.21\n' }),
    lock: (cwd, side) =>
      run(
        cwd,
        'go',
        'get',
        ...[
          ['github.com/spf13/cobra@v1.7.0', 'github.com/google/uuid@v1.6.0'],
          ['github.com/spf13/cobra@v1.9.1', 'github.com/BurntSushi/toml@v1.4.0'],
        ][side],
      ),
    list: (cwd) =>
      JSON.parse(run(cwd, 'go', 'mod', 'edit', '-json')).Require.map(({ Path, Version }) => `${Path} ${Version}`),
  },
};

/** Bundler locks against a compact index that the caller serves, in another process. */
export function bundler(source) {
  return {
    lockfile: 'Gemfile.lock',
    files: (side) => ({ Gemfile: `source "${source}"\ngem "top", "${side + 1}.0"\n` }),
    lock: (cwd) => managed('bundler')(cwd, 'lock'),
    list(cwd) {
      const script =
        'Bundler::LockfileParser.new(STDIN.read).specs.each { |spec| puts "#{spec.name} #{spec.version}" }';
      return execFileSync('ruby', ['-rbundler', '-e', script], {
        cwd,
        input: readFileSync(join(cwd, 'Gemfile.lock')),
        encoding: 'utf8',
      })
        .trim()
        .split('\n');
    },
  };
}
