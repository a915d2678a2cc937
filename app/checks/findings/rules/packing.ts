// What a package holds that its build should have left out.
import { posix } from 'node:path';
import { readSpan } from '../../../core/archive/byte-store';
import { contentOf } from '../../../core/archive/entry';
import type { Pair } from '../../../core/diff/pair';
import type { Snapshot } from '../../../core/snapshot';
import { summariesOf } from '../../../core/comparison';
import { filesOf } from '../../../graph';
import type { Level } from '../../../model/insights';
import { KIB, MIB } from '../../../model/limits';
import { groupedBy } from '../../../model/multimap';
import { formatBytes, listedFew, plural, titleParts } from '../../../model/wording';
import { manifestIn } from '../../../languages/javascript/resolve';
import type { FindingRule, Inspection } from '../rule';
import { weighed } from '../standing';

/** Each match ends with the stray file or folder. */
const STRAYS: [pattern: RegExp, what: string, level: Level][] = [
  [/(?:^|\/)\.(?:git|hg|svn|bzr)\//, "a repository's own data", 'medium'],
  [/(?:^|\/)(?:node_modules|\.?venv\/(?:lib|Lib)\w*|\.tox)\//, 'installed packages', 'medium'],
  [
    /(?:^|\/)(?:\.(?:idea|vscode|vs|history)\/|\.DS_Store$|Thumbs\.db$)|(?:\.(?:sw[op]|iml|bak|rej)|(?<!Cargo\.toml)\.orig|~)$/,
    "an editor's or a system's files",
    'low',
  ],
  [
    /(?:^|\/)(?:\.(?:nyc_output|pytest_cache|mypy_cache|ruff_cache|turbo|gradle)\/|\.(?:coverage|eslintcache)$|(?:npm-debug|yarn-error)\.log$)|^coverage\/lcov|^[^/]+\.(?:tgz|gem|whl|crate)$/,
    "a tool's output",
    'low',
  ],
];

function strayOf(path: string) {
  for (const [pattern, what, level] of STRAYS) {
    const match = pattern.exec(path);
    if (match) return { root: path.slice(0, match.index + match[0].length), what, level };
  }
  return null;
}

function checkStrays({ comparison, report }: Inspection): Promise<unknown> {
  const known = new Set([...comparison.old.entries.keys()].map((path) => strayOf(path)?.root));
  const { bundleDependencies, bundledDependencies } = manifestIn(filesOf(comparison.new), '.') ?? {};
  const bundled = bundleDependencies ?? bundledDependencies;
  if (bundled === true || (Array.isArray(bundled) && bundled.length > 0)) known.add('node_modules/');
  const strays = comparison.pairs.flatMap(({ path, new: entry }) => {
    const stray = entry && strayOf(path);
    return stray && !known.has(stray.root) ? { ...stray, path } : [];
  });
  const reports = [...groupedBy(strays, ({ what }) => what)].map(async ([what, all]) => {
    const firsts = [...groupedBy(all, ({ root }) => root).values()].map((same) => same[0]!);
    const { path, root, level } = firsts[0]!;
    // A bundler that keeps each module a file of its own leaves such a folder within its output.
    const isBuilt = root.endsWith('/node_modules/');
    const count = all.length > firsts.length ? ` (${plural(all.length, 'file')})` : '';
    const message = `The package holds ${what}: ${listedFew(firsts.map((each) => each.root))}${count}.`;
    report('stray-file', isBuilt ? 'low' : await weighed(comparison, path, level), firsts, message);
  });
  return Promise.all(reports);
}

async function checkCompiledPython({ comparison, isFirstVersion, report }: Inspection): Promise<void> {
  const changed = new Set(comparison.pairs.map(({ path }) => path));
  for (const { path, new: entry } of comparison.pairs) {
    if (!entry || !/\.py[co]$/.test(path)) continue;
    const source = posix.join(
      posix.dirname(path).replace(/(?:^|\/)__pycache__$/, ''),
      `${posix.basename(path).split('.')[0]}.py`,
    );
    const hasSource = comparison.new.entries.has(source);
    // Without its source, a file in the cache folder is not imported.
    const isAlone = !hasSource && !path.includes('__pycache__/');
    // A cached file that goes by a time stamp is out of date after the install. One that goes by a hash is used.
    const isTrusted = hasSource && entry.size > 4 && (readSpan(contentOf(entry), 4, 1)[0]! & 1) === 1;
    const isGrave = isAlone || (isTrusted && !isFirstVersion && !changed.has(source));
    const detail = isAlone ? ' without its source' : isGrave ? ' that changed while its source did not' : '';
    const isUsual = !isTrusted && comparison.old.entries.has(path);
    const level = await weighed(comparison, path, isGrave ? 'high' : isUsual ? 'low' : 'medium');
    report('compiled-python', level, { path }, `The package holds compiled Python${detail}, which Tare does not read.`);
  }
}

const bytesIn = ({ entries }: Snapshot) => [...entries.values()].reduce((sum, { size }) => sum + size, 0);
const growthOf = (pair: Pair) => (pair.new?.size ?? 0) - (pair.old?.size ?? 0);

function checkSize({ comparison, isFirstVersion, report }: Inspection): void {
  if (isFirstVersion || titleParts(summariesOf(comparison)).name === null) return;
  const [before, after] = [bytesIn(comparison.old), bytesIn(comparison.new)];
  const grew = (times: number, bytes: number) => after >= times * before && after - before >= bytes;
  if (!grew(3, 50 * KIB) && !grew(2, 500 * KIB)) return;
  const largest = comparison.pairs.toSorted((a, b) => growthOf(b) - growthOf(a)).slice(0, 3);
  const places = largest.filter((pair, at) => at === 0 || growthOf(pair) * 10 > after - before);
  const message = `Unpacked, the package grew from ${formatBytes(before)} to ${formatBytes(after)}.`;
  report('size-jump', grew(10, MIB) ? 'medium' : 'low', places, message);
}

export const packing: FindingRule = {
  looksFor: ({ comparison, isFirstVersion }) =>
    comparison.new.identity.ecosystem &&
    `files that were packed by accident${isFirstVersion ? ' and compiled Python' : ', compiled Python and a jump in size'}`,
  start: (inspection) => ({
    async finish() {
      // A plain folder or archive was not built for publishing.
      if (inspection.comparison.new.identity.ecosystem === null) return;
      await checkStrays(inspection);
      await checkCompiledPython(inspection);
      checkSize(inspection);
    },
  }),
};
