// The commands with which a project's own package manager takes some candidates. Tare never runs them.
import { groupedBy } from './multimap';
import type { Candidate } from './offers';
import { visible } from './wording';

/** A command's words, or a remark on what has to be done by hand. */
type Line = string[] | { remark: string };
type Writer = (rows: Candidate[]) => Line[];

export const quoted = (word: string) => (/^[\w@:/.=+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
const parentOf = (path: string) => path.split('/').slice(0, -1).join('/');

const npmSpecs = (rows: Candidate[]) =>
  rows.flatMap(({ name, new: version, offer: { askers } }) =>
    [...new Set(askers.length > 0 ? askers.map(({ as }) => as) : [undefined])].map((as) =>
      as ? `${as}@npm:${name}@${version}` : `${name}@${version}`,
    ),
  );

/** One command for each member of the workspace that asks, and for each set of flags. */
function byMember(rows: Candidate[], words: (folder: string, row: Candidate, range: string) => string[]): Line[] {
  const asked = rows.flatMap((row) =>
    (row.offer.askers.length > 0 ? row.offer.askers : [{ folder: '.', range: '' }]).map((asker) => ({
      start: words(asker.folder, row, asker.range),
      row: { ...row, offer: { ...row.offer, askers: [asker] } },
    })),
  );
  return [...groupedBy(asked, ({ start }) => start.join('\0')).values()].map((own) => [
    ...own[0]!.start,
    ...new Set(npmSpecs(own.map(({ row }) => row))),
  ]);
}

const inMember = (flag: string, folder: string) => (folder === '.' ? [] : [flag, `./${folder}`]);
const isExact = (range: string) => /^=?\d+\.\d+\.\d/.test(range) && !/[ |]/.test(range);
const isWorkspace = (rows: Candidate[]) => rows.some(({ offer }) => offer.askers.some(({ folder }) => folder !== '.'));
const pinned = ({ name, new: version }: Candidate) => `${name}==${version}`;
const edits = (rows: Candidate[], file?: string): Line[] =>
  rows.map((row) => ({ remark: `In ${file ?? row.lockfile}, ask for ${row.name} ${row.new}.` }));
const outOfRange = (rows: Candidate[]) => rows.filter(({ offer }) => !offer.inRange);
const namesOf = (rows: Candidate[]) => rows.map(({ name }) => name);

const npm: Writer = (rows) => {
  const lines = (isPinned: (range: string) => boolean) =>
    byMember(rows, (folder, _, range) => [
      'npm',
      'install',
      ...inMember('--workspace', folder),
      ...(isPinned(range) ? ['--save-exact'] : []),
    ]);
  // npm refuses one half of a choice, so a choice with both kinds of range goes into one command.
  const ranges = rows.flatMap(({ offer }) => offer.askers.map(({ range }) => range));
  return rows.some(({ offer }) => offer.needs.length > 0) ? lines(() => ranges.every(isExact)) : lines(isExact);
};

/** These tools cannot tell in which group a requirement stands, so a range is widened by hand. */
const widened = (file: string, words: (rows: Candidate[]) => string[]): Writer => {
  return (rows) => [...edits(outOfRange(rows), file), words(rows)];
};

const WRITERS: Record<string, Writer> = {
  'package.json': npm,
  'package-lock.json': npm,
  'pnpm-lock.yaml': (rows) => [['pnpm', 'update', ...(isWorkspace(rows) ? ['--recursive'] : []), ...npmSpecs(rows)]],
  'yarn.lock': (rows) => [['yarn', 'up', ...npmSpecs(rows)]],
  'yarn.lock 1': (rows) =>
    byMember(rows, (folder) => ['yarn', ...inMember('--cwd', folder), folder === '.' ? 'upgrade' : 'add']),
  'bun.lock': (rows) => byMember(rows, (folder) => ['bun', 'add', ...inMember('--cwd', folder)]),
  'uv.lock': widened('pyproject.toml', (rows) => [
    'uv',
    'lock',
    ...rows.flatMap((row) => ['--upgrade-package', pinned(row)]),
  ]),
  'poetry.lock': widened('pyproject.toml', (rows) => ['poetry', 'update', ...namesOf(rows)]),
  'pdm.lock': widened('pyproject.toml', (rows) => ['pdm', 'update', ...namesOf(rows)]),
  'Pipfile.lock': widened('Pipfile', (rows) => ['pipenv', 'update', ...namesOf(rows)]),
  'requirements.txt': (rows) => [...edits(rows), ['pip', 'install', ...rows.map(pinned)]],
  'go.mod': (rows) => [
    ['go', 'get', ...rows.map(({ name, new: version }) => `${name}@${version}`)],
    ['go', 'mod', 'tidy'],
  ],
  'Cargo.lock': (rows) => [
    ...edits(outOfRange(rows), 'Cargo.toml'),
    ...rows.map(({ name, old, new: version }) => ['cargo', 'update', `${name}@${old}`, '--precise', version!]),
  ],
  'Gemfile.lock': widened('the Gemfile', (rows) => ['bundle', 'update', '--conservative', ...namesOf(rows)]),
  'pom.xml': (rows) =>
    rows.map(({ name, new: version }) => [
      'mvn',
      'versions:use-dep-version',
      `-Dincludes=${name}`,
      `-DdepVersion=${version}`,
      '-DprocessProperties=true',
      '-DgenerateBackupPoms=false',
    ]),
  'gradle.lockfile': (rows) => [
    ...edits(rows, 'the build script'),
    ['gradle', 'dependencies', '--update-locks', namesOf(rows).join(',')],
  ],
};

/** Lines for a POSIX shell in the project's folder. `rows` hold one version of each dependency. */
export function installCommand(rows: readonly Candidate[]): string {
  return [...groupedBy(rows, ({ lockfile }) => lockfile)]
    .flatMap(([lockfile, own]) =>
      (WRITERS[own[0]!.offer.client] ?? edits)(own).map((line) => {
        if ('remark' in line) return `# ${line.remark}`;
        const command = line.map(quoted).join(' ');
        return parentOf(lockfile) ? `(cd ${quoted(`./${parentOf(lockfile)}`)} && ${command})` : command;
      }),
    )
    .map(visible)
    .join('\n');
}
