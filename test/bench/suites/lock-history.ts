// Lockfiles from the history of public repositories: the queue against the difference between the tools' own listings.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { normaliseName } from '../../../app/ecosystems/pypi/names';
import { hasProgram } from '../../../app/platform/system/system-packages';
import { planUpgrades } from '../../../app/installs/plan';
import { RESAVINGS } from '../../fixtures/lockfiles';
import { folderOf } from '../../fixtures/scratch';
import { TOOLS, bundler, listedRows, managed, run } from '../lock-tools';
import { check } from '../measure';
import { MANAGERS_FOLDER } from '../package-managers';
import { cloneOf, git } from '../repositories';

const pinned = (text) =>
  listedRows(text, /^([\w.-]+)(?:\[.*\])?==([^\s;]+)/gm).map((row) => row.replace(/^\S+/, normaliseName));
const python = (script) => (cwd) => pinned(managed('python')(cwd, '-c', `from pathlib import Path\n${script}`));

const PNPM = `const { packages } = await require('@pnpm/lockfile.fs').readWantedLockfile(process.argv[1], {});
  for (const entry of Object.entries(packages)) {
    const { name, version } = require('@pnpm/lockfile.utils').nameVerFromPkgSnapshot(...entry);
    console.log(name, version);
  }`;

/** A build with the locked configurations and no dependency. Gradle then reports each locked module as unresolved. */
function gradleListing(cwd) {
  const names = new Set(readFileSync(join(cwd, 'gradle.lockfile'), 'utf8').match(/(?<=[=,])\w+/g));
  writeFileSync(join(cwd, 'settings.gradle'), '');
  writeFileSync(
    join(cwd, 'build.gradle'),
    `${JSON.stringify([...names])}.each { configurations.create(it) }\ndependencyLocking { lockAllConfigurations() }`,
  );
  return listedRows(
    run(cwd, 'gradle', 'dependencies', '--offline', '--no-daemon'),
    /--- ([\w.-]+:[\w.-]+):(?:\{strictly )?([\w.+-]+)/g,
  );
}

/** Bun lists an alias under its own name, so each is replaced by the name that its entry gives. */
function bunListing(cwd) {
  const entries = readFileSync(join(cwd, 'bun.lock'), 'utf8').matchAll(/^ {4}"([^"]+)": \["(@?[^@]+)@/gm);
  const targets = new Map([...entries].map(([, key, name]) => [key, name]));
  return listedRows(managed('bun')(cwd, 'pm', 'ls', '--all'), /─ (\S+)@(\d\S*)/g).map((row) =>
    row.replace(/^\S+/, (name) => targets.get(name) ?? name),
  );
}

/** Berry lists a lockfile of an earlier release only once it has brought the format up to date. */
function berryListing(cwd) {
  managed('berry')(cwd, 'install', '--mode=update-lockfile');
  return TOOLS['yarn, Berry'].list(cwd);
}

/** The repository, its lockfile, the files that the tool needs beside it, the tool's listing, and how many changes to go back. */
const PROJECTS = [
  [
    'motdotla/dotenv',
    'package-lock.json',
    ['package.json'],
    (cwd) =>
      JSON.parse(run(cwd, 'npm', 'query', '*', '--package-lock-only'))
        .filter(({ location }) => location)
        .map(({ pkgid }) => pkgid.replace(/^.+@npm:/, '').replace(/(?!^)@/, ' ')),
  ],
  [
    'unjs/ofetch',
    'pnpm-lock.yaml',
    [],
    (cwd) => run(MANAGERS_FOLDER, process.execPath, '-e', `(async () => { ${PNPM} })()`, cwd).trim().split('\n'),
  ],
  [
    'mattphillips/deep-object-diff',
    'yarn.lock',
    ['package.json'],
    (cwd) => listedRows(managed('yarn')(cwd, 'list', '--no-progress'), /─ (\S+)@(\d+\.\d+\.\d\S*)$/gm),
  ],
  ['reduxjs/redux-thunk', 'yarn.lock', ['package.json'], berryListing, 8],
  ['elysiajs/elysia', 'bun.lock', ['package.json'], bunListing],
  [
    '0b01001001/spectree',
    'uv.lock',
    ['pyproject.toml'],
    (cwd) => pinned(managed('uv')(cwd, 'export', '--frozen', '--all-groups', '--all-extras')),
  ],
  [
    'Buried-In-Code/Perdoo',
    'pylock.toml',
    [],
    python(`import tomllib, packaging.pylock
for p in packaging.pylock.Pylock.from_dict(tomllib.loads(Path('pylock.toml').read_text())).packages:
  if p.version: print(f'{p.name}=={p.version}')`),
  ],
  [
    'python-poetry/cleo',
    'poetry.lock',
    [],
    python(`from poetry.packages.locker import Locker
for p in Locker(Path('poetry.lock'), {}).locked_repository().packages: print(f'{p.name}=={p.pretty_version}')`),
  ],
  [
    'frostming/unearth',
    'pdm.lock',
    ['pyproject.toml'],
    python(`from pdm.core import Core
for p in Core().create_project('.').get_locked_repository().packages.values(): print(f'{p.candidate.name}=={p.candidate.version}')`),
  ],
  [
    'psf/requests-html',
    'Pipfile.lock',
    ['Pipfile'],
    (cwd) => pinned(managed('python')(cwd, '-m', 'pipenv', 'requirements', '--dev')),
  ],
  [
    'pallets/itsdangerous',
    'requirements/docs.txt',
    [],
    python(`from pip._internal.req import parse_requirements
for r in parse_requirements('docs.txt', None): print(r.requirement)`),
  ],
  [
    'sharkdp/hexyl',
    'Cargo.lock',
    ['Cargo.toml'],
    (cwd) =>
      JSON.parse(run(cwd, 'cargo', 'metadata', '--format-version=1', '--all-features'))
        .packages.filter(({ source }) => source)
        .map(({ name, version }) => `${name} ${version}`),
  ],
  ['spf13/viper', 'go.mod', [], TOOLS.go.list],
  ['rails/importmap-rails', 'Gemfile.lock', ['Gemfile'], bundler().list],
  ...(hasProgram('gradle') ? [['DataBiosphere/terra-test-runner', 'gradle.lockfile', [], gradleListing]] : []),
];
if (!hasProgram('gradle')) console.log('        gradle.lockfile is left out: Gradle is not installed');

const only = (list, others) => [...new Set(list)].filter((row) => !others.includes(row)).toSorted();

async function queueOf(sides) {
  const [before, after] = sides.map((bytes) => ({ label: 'lock', bytes, companion: () => null }));
  const upgrades = (await planUpgrades({ old: before, new: after })).rows.map(({ upgrade }) => upgrade);
  const moved = upgrades.filter((row) => row.old !== row.new);
  return ['old', 'new'].map((side) =>
    only(
      moved.flatMap((row) => (row[side] ? `${row.name} ${row[side]}` : [])),
      [],
    ),
  );
}

for (const [repository, path, companions, list, changes = 12] of PROJECTS.filter((project) =>
  project[1].match(process.env.TARE_BENCH_ONLY ?? ''),
)) {
  try {
    const clone = cloneOf(repository);
    const commits = git(clone, 'log', `-${changes}`, '--diff-filter=AM', '--format=%h', '--', path).trim().split('\n');
    const pair = [commits.at(-1), commits[0]];
    const texts = pair.map((commit) => git(clone, 'show', `${commit}:${path}`));
    const [before, after] = pair.map((commit) => {
      const files = [path, ...companions].map((each) => [basename(each), git(clone, 'show', `${commit}:${each}`)]);
      return list(folderOf({ ...Object.fromEntries(files), 'src/lib.rs': '' }));
    });
    const expected = [only(before, after), only(after, before)];
    const wrong = [];
    for (const [way, save] of Object.entries(RESAVINGS)) {
      const queue = await queueOf(texts.map(save));
      if (!isDeepStrictEqual(queue, expected))
        wrong.push(
          `${way}: only Tare lists ${only(queue.flat(), expected.flat())}; only the tool, ${only(expected.flat(), queue.flat())}`,
        );
    }
    check(
      wrong.length === 0 && expected.flat().length > 0,
      `${repository} ${path} ${pair.join(' → ')}: ${expected[0].length} versions out and ${expected[1].length} in ${wrong[0] ?? ''}`,
    );
  } catch (error) {
    check(false, `${repository} ${path}: ${error.message} ${error.stdout ?? ''}`);
  }
}
