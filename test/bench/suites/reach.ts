// Reach from small real clients, against what they execute under a tracer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { moduleOf } from '../../../app/checks/folds/builds';
import { tare } from '../../fixtures/cli';
import { folderOf } from '../../fixtures/scratch';
import { check, rounded } from '../measure';
import { traceNode, tracePython } from '../oracles/tracers';
import { fetchPair } from '../packages';

const CLIENTS = join(import.meta.dirname, '../clients');
const wanted = ({ package: name }) => (process.env.TARE_CASES ?? name).includes(name);
const cases = JSON.parse(readFileSync(join(CLIENTS, 'cases.json'), 'utf8')).filter(wanted);

async function reportFor(pair, project) {
  return JSON.parse((await tare(['diff', ...(await fetchPair(pair)), '--json', '--project', project])).stdout);
}

const linesIn = (ranges, first, last) =>
  ranges.reduce((sum, [from, to]) => sum + Math.max(0, Math.min(to, last) - Math.max(from, first) + 1), 0);

/** A function's running lines: those in its own file, or else those in the source that is shown in its place. */
function linesOf({ path, name, first, last }, files) {
  const count = (file, range) => ({
    running: linesIn(file.runs.new, ...range),
    reached: linesIn(file.reached.new, ...range),
  });
  const own = files.filter(({ newPath }) => newPath === path).map((file) => count(file, [first, last]));
  const sources = files.filter(({ newPath }) => newPath?.endsWith('.ts') && moduleOf(newPath) === moduleOf(path));
  const isIt = (symbol) => symbol.new && symbol.kind !== 'class' && symbol.name.split('.').at(-1) === name;
  const inSources = sources.flatMap((file) => file.symbols.filter(isIt).map((symbol) => count(file, symbol.new)));
  return [...own, ...inSources].find(({ running }) => running > 0) ?? { running: 0, reached: 0 };
}

const totals = { executed: 0, missed: 0, pypi: 0 };
for (const { ecosystem, package: name, old, new: now, client, needs } of cases) {
  const project = folderOf({ [client]: readFileSync(join(CLIENTS, client), 'utf8') });
  const report = await reportFor(`${ecosystem === 'npm' ? 'npm' : 'wheel'} ${name} ${old} ${now}`, project);
  const called = (ecosystem === 'npm' ? traceNode : tracePython)(project, client, name, now, needs);
  const changed = called
    .map((each) => ({ ...each, ...linesOf(each, report.files) }))
    .filter(({ running }) => running > 0);
  const missed = changed.filter(({ running, reached }) => reached < running);
  const { lines, running } = report.project.reach;
  const names = missed.map(({ path, name: own }) => `${path} ${own}`).join(', ');
  console.log(
    `        ${name}: ${lines} of ${running} lines; of ${changed.length} changed functions that ran, missed: ${names || 'none'}`,
  );
  totals.executed += changed.length;
  totals.missed += missed.length;
  if (ecosystem === 'pypi') totals.pypi += lines;
  const limit = { zod: 100, axios: 60, 'date-fns': 2500 }[name];
  if (limit) check(lines <= limit, `reach keeps ${lines} lines of ${name} (at most ${limit})`);
}
const reached = totals.executed - totals.missed;
check(
  reached >= 0.99 * totals.executed,
  `${reached} of the ${totals.executed} changed functions that ran are reached: ${rounded((100 * reached) / totals.executed, 1)}% (at least 99%)`,
);
check(totals.pypi <= 8000, `reach keeps ${totals.pypi} lines in the Python cases (at most 8,000)`);

if (wanted({ package: 'pulumi-gcp' })) {
  const bucket = 'import pulumi_gcp as gcp\n\nbucket = gcp.storage.Bucket("site", location="EU")\n';
  const { files, project } = await reportFor('wheel pulumi-gcp 7.29.0 7.30.2', folderOf({ '__main__.py': bucket }));
  const paths = files
    .filter(({ reached }) => reached.old.length + reached.new.length > 0)
    .map(({ newPath }) => newPath);
  const elsewhere = paths.filter((path) => /^pulumi_gcp\/(?!storage\/|config\/)\w+\//.test(path));
  check(
    elsewhere.length === 0,
    `a storage bucket reaches ${project.reach.lines} lines, in ${elsewhere.length} files of other services (none)`,
  );
  check(
    project.reach.dynamic.some(({ path }) => path === 'pulumi_gcp/__init__.py'),
    "pulumi-gcp's lazy imports are named as dynamic loading",
  );
}
