// A queue of real npm upgrades from a warm cache, beside one `npm diff` for each. TARE_BENCH_UPGRADES sets how many.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planUpgrades } from '../../../app/installs/plan';
import { tare } from '../../fixtures/cli';
import { folderOf, saved, scratchFolder } from '../../fixtures/scratch';
import { launchTare } from '../../fixtures/window';
import { check, rounded, timed } from '../measure';
import { taskText, watchTasks } from '../renderer';

const COUNT = Number(process.env.TARE_BENCH_UPGRADES ?? 200);
const DATES = ['2023-01-15', '2024-01-15'];
const PROJECT = 'express eslint jest webpack @babel/preset-env axios mocha postcss-preset-env'.split(' ');
const MAX_MEGABYTES = 1536;
const MAX_PAUSE_MS = 200;

/** The project's lockfile, as npm would have written it on that day. */
function lockedOn(date) {
  const dependencies = Object.fromEntries(PROJECT.map((name) => [name, '*']));
  const cwd = folderOf({ 'package.json': JSON.stringify({ dependencies }) });
  timed(
    'npm',
    ['install', '--package-lock-only', '--ignore-scripts', '--no-audit', '--legacy-peer-deps', `--before=${date}`],
    { cwd },
  );
  return readFileSync(join(cwd, 'package-lock.json'));
}

const locks = DATES.map(lockedOn);
const [before, after] = locks.map((bytes) => ({ label: 'package-lock.json', bytes, companion: () => null }));
const all = (await planUpgrades({ old: before, new: after })).rows
  .map(({ upgrade }) => upgrade)
  .filter(({ change }) => change === 'upgraded');
if (all.length < COUNT) throw new Error(`The two lockfiles have ${all.length} upgrades, not ${COUNT}.`);
// Spread over the alphabet, so that a small count is not all of one scope.
const upgrades = Array.from({ length: COUNT }, (_, at) => all[Math.floor((at * all.length) / COUNT)]);
const paths = ['old', 'new'].map((side, at) => {
  const isChosen = ([folder, { name, version }]) =>
    upgrades.some((each) => each.name === (name ?? folder.split('node_modules/').at(-1)) && each[side] === version);
  const packages = Object.fromEntries(Object.entries(JSON.parse(locks[at]).packages).filter(isChosen));
  return saved(`${side}.json`, JSON.stringify({ lockfileVersion: 3, packages }));
});

const home = scratchFolder();
async function timeQueue() {
  const peak = join(scratchFolder(), 'peak');
  const hook = saved(
    'peak.cjs',
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS)))`,
  );
  const start = performance.now();
  const { code, stdout, stderr } = await tare(['upgrades', ...paths, '--json'], {
    env: { TARE_HOME: home, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` },
  });
  const seconds = (performance.now() - start) / 1000;
  const compared = code === 0 ? JSON.parse(stdout).upgrades.filter(({ totals }) => totals).length : 0;
  if (compared !== COUNT) throw new Error(`${compared} of ${COUNT} upgrades were compared. ${stderr}`);
  return { seconds, megabytes: Math.round(Number(readFileSync(peak, 'utf8')) / 1024) };
}

const cold = await timeQueue();
const warm = await timeQueue();

// Both tools work from their caches, without a request.
const cwd = scratchFolder();
const specsOf = ({ name, ...versions }) => [`${name}@${versions.old}`, `${name}@${versions.new}`];
const diff = (upgrade, cache) =>
  timed('npm', ['diff', cache, ...specsOf(upgrade).map((spec) => `--diff=${spec}`)], { cwd });
upgrades.forEach((upgrade) => diff(upgrade, '--prefer-offline'));
const npmSeconds = upgrades.reduce((seconds, upgrade) => seconds + diff(upgrade, '--offline'), 0);

console.log(
  `${COUNT} of ${all.length} upgrades between ${DATES.join(' and ')}; with an empty cache, ${rounded(cold.seconds, 1)} s`,
);
const against = (seconds) =>
  `${rounded(seconds, 1)} s, npm diff ${rounded(npmSeconds, 1)} s; ${rounded(seconds / npmSeconds)} × (at most 0.25)`;
check(warm.seconds <= npmSeconds / 4, `tare upgrades: ${against(warm.seconds)}`);
check(warm.megabytes < MAX_MEGABYTES, `tare upgrades: ${warm.megabytes} MB at its peak (under ${MAX_MEGABYTES})`);

const shown = await launchTare({ home, isolated: false });
const longestTask = await watchTasks(shown);
await shown.app.evaluate(() => {
  globalThis.delays = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay();
  delays.enable();
});
const start = performance.now();
await shown.drop(...paths);
await shown.page.getByText(`0 of ${COUNT} reviewed`).waitFor({ timeout: 600_000 });
const seconds = (performance.now() - start) / 1000;
const summary = await shown.page.locator('.queue-summary').innerText();
const task = await longestTask();
const { pause, megabytes } = await shown.app.evaluate(({ app }) => ({
  pause: Math.round(delays.max / 1e6),
  megabytes: Math.round(
    app
      .getAppMetrics()
      .reduce((sum, { memory }) => sum + Math.max(memory.peakWorkingSetSize, memory.workingSetSize), 0) / 1024,
  ),
}));
await shown.app.close();
if (summary.includes('failed')) throw new Error(summary);
check(seconds <= npmSeconds / 4, `window: ${against(seconds)}`);
check(
  megabytes < MAX_MEGABYTES,
  `window: ${megabytes} MB, the peaks of all its processes added up (under ${MAX_MEGABYTES})`,
);
check(
  Math.max(task, pause) <= MAX_PAUSE_MS,
  `window: longest task of the page ${taskText(task)}, longest pause of the main process ${pause} ms (at most ${MAX_PAUSE_MS})`,
);
