// Known changes in real npm upgrades, and Python removals against griffe's.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { insightsOf } from '../../../app/checks/insights';
import { comparing } from '../../fixtures/engine';
import { scratchFolder } from '../../fixtures/scratch';
import { check, rounded } from '../measure';
import { fetchPair, unpack } from '../packages';

const insights = async (pair) => comparing(...(await fetchPair(pair)), insightsOf);

const gcp = await insights('npm @pulumi/gcp 8.39.0 8.41.1');
for (const name of ['cloudBuildWorkerPoolCustomEndpoint', 'gkehubFeatureCustomEndpoint']) {
  check(
    gcp.api.some(({ symbol, change, breaking }) => symbol.endsWith(name) && change === 'removed' && breaking),
    `@pulumi/gcp 8.41.1 removes ${name}`,
  );
}
const deprecations = gcp.api.filter(({ change }) => change === 'deprecated').length;
check(deprecations === 7, `@pulumi/gcp 8.41.1 has ${deprecations} new deprecations (7)`);
const required = (await insights('npm @types/node 25.5.0 25.6.0')).api
  .filter(({ change }) => change === 'required')
  .map(({ symbol }) => symbol);
check(
  required.some((symbol) => symbol.endsWith('(chunk)')),
  `@types/node 25.6.0 requires ${required.join(', ')}`,
);
const esbuild = await insights('npm esbuild 0.25.0 0.25.1');
const hooks = esbuild.manifest.find(({ field }) => field === 'install scripts').text;
check(
  hooks === 'unchanged (postinstall)' && esbuild.dependencies.length === 25,
  `esbuild 0.25.1: install scripts ${hooks}; ${esbuild.dependencies.length} re-pinned`,
);

const WHEELS = `flask 2.2.5 3.0.0, werkzeug 2.2.3 3.0.0, click 7.1.2 8.1.7, jinja2 2.11.3 3.1.0, httpx 0.23.0 0.28.0,
  urllib3 1.26.18 2.2.0, packaging 21.3 24.0, marshmallow 3.26.1 4.0.0, starlette 0.27.0 0.46.0, rich 10.0.0 13.0.0`;
const tools = scratchFolder();
execFileSync('python3', ['-m', 'pip', 'install', '--quiet', '--target', tools, 'griffe==1.7.3'], { stdio: 'pipe' });

const totals = { griffe: 0, removed: 0, doubted: 0, stillThere: 0 };
for (const pair of WHEELS.split(/,\s+/)) {
  const { api } = await insights(`wheel ${pair}`);
  const symbols = (keep) => api.filter(keep).map(({ symbol }) => symbol);
  const input = JSON.stringify({
    removed: symbols(({ change }) => change === 'removed'),
    doubted: symbols(({ change, side }) => change === 'changed' && side === 'old'),
  });
  const args = [
    join(import.meta.dirname, '../griffe-oracle.py'),
    pair.split(' ')[0],
    ...(await fetchPair(`wheel ${pair}`)).map(unpack),
  ];
  const result = JSON.parse(
    execFileSync('python3', args, { input, env: { ...process.env, PYTHONPATH: tools }, stdio: 'pipe' }),
  );
  const among = (list) => result.griffe.filter((symbol) => list.includes(symbol));
  const missed = result.griffe.filter((symbol) => !result.removed.includes(symbol));
  const doubted = among(result.doubted).filter((symbol) => missed.includes(symbol));
  console.log(
    `        ${pair}: ${among(result.removed).length} of ${result.griffe.length}; called changed: ${doubted.join(' ') || 'none'}; missed: ${missed.filter((each) => !doubted.includes(each)).join(' ') || 'none'}; still there: ${result.stillThere.join(' ') || 'none'}`,
  );
  totals.griffe += result.griffe.length;
  totals.removed += among(result.removed).length;
  totals.doubted += doubted.length;
  totals.stillThere += result.stillThere.length;
}
const share = (count) => `${rounded((100 * count) / totals.griffe, 1)}%`;
check(
  totals.removed >= 0.9 * totals.griffe,
  `Tare calls ${totals.removed} of griffe's ${totals.griffe} removals removed: ${share(totals.removed)} (at least 90%), and lists ${totals.doubted} more as changed`,
);
check(totals.stillThere === 0, `${totals.stillThere} things that Tare calls removed are still there`);
