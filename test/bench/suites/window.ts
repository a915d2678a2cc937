// The window: its launch, a drop, a click on a file, and its memory over many comparisons.
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { comparing } from '../../fixtures/engine';
import { scratchFolder } from '../../fixtures/scratch';
import { launchTare } from '../../fixtures/window';
import { timeInflating } from '../inflating';
import { emptyApp, timeLaunch } from '../launching';
import { check, median, rounded } from '../measure';
import { fetchPair } from '../packages';
import { TARBALL_PAIRS, WHEEL_PAIRS } from '../pairs';
import { timeStages, totalMegabytes } from '../renderer';

const RUNS = 5;
const SETTLE_MS = 700;
const COMPARISONS = 50;
const WARMING_COMPARISONS = 5;

const middleRun = (runs, stage) => runs.find((run) => run[stage] === median(runs.map((each) => each[stage])));
const ms = (milliseconds) => `${Math.round(milliseconds)} ms`;

function checkStages(met, text, stages) {
  check(met, text);
  const ordered = Object.entries(stages).toSorted(([, a], [, b]) => a - b);
  console.log(`        ${ordered.map(([stage, at]) => `${stage} at ${ms(at)}`).join(', ')}`);
}

async function inFreshApp(work) {
  const tare = await launchTare();
  try {
    tare.page.setDefaultTimeout(180_000);
    await tare.page.waitForTimeout(SETTLE_MS);
    return await work(tare);
  } finally {
    await tare.app.close();
  }
}

async function launch() {
  const apps = [emptyApp(), PROJECT_ROOT].map((app) => ({ app, home: scratchFolder(), runs: [] }));
  for (let run = 0; run <= RUNS; run++) for (const { app, home, runs } of apps) runs.push(await timeLaunch(app, home));
  // The first launch of each makes its data folder.
  const [empty, own] = apps.map(({ runs }) => middleRun(runs.slice(1), 'drawn'));
  const ratio = own.drawn / empty.drawn;
  const text = `launch to the home screen: ${ms(own.drawn)}, an empty window ${ms(empty.drawn)}`;
  checkStages(ratio <= 1.5, `${text}; ${rounded(ratio)} × (at most 1.5)`, own);
}

async function drops() {
  const stages = {
    'screen drawn': '.pane > main',
    'tree drawn': '[role=treeitem]',
    'counts drawn': '[aria-label=Totals]',
  };
  for (const pair of [...TARBALL_PAIRS, ...WHEEL_PAIRS]) {
    const paths = await fetchPair(pair);
    const [baselines, runs] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      baselines.push(await timeInflating(paths));
      runs.push(await inFreshApp((tare) => timeStages(tare, 'drop', stages, () => tare.drop(...paths))));
    }
    const [baseline, own] = [median(baselines), middleRun(runs, 'tree drawn')];
    const ratio = own['tree drawn'] / baseline;
    const text = `${pair}: drop to tree ${ms(own['tree drawn'])}, inflating ${ms(baseline)}`;
    checkStages(ratio <= 2.5, `${text}; ${rounded(ratio)} × (at most 2.5)`, own);
  }
}

async function timeClick(tare, { path }) {
  await tare.page.getByLabel('Filter by path').fill(path);
  await tare.page.waitForTimeout(SETTLE_MS);
  const stages = {
    'file read': '.selected-file[aria-busy=false]',
    drawn: `[data-drawn=${JSON.stringify(path)}] .view-line`,
  };
  return timeStages(tare, 'pointerdown', stages, () => tare.row(path).click());
}

async function clicks() {
  const paths = await fetchPair(TARBALL_PAIRS.at(-1));
  const files = await comparing(...paths, ({ pairs }) =>
    pairs
      .map((pair) => ({ path: pair.path, bytes: (pair.old?.size ?? 0) + (pair.new?.size ?? 0) }))
      .toSorted((a, b) => a.bytes - b.bytes),
  );
  const middle = files.length >> 1;
  const moments = {
    'during the analysis': (tare) => tare.totals.waitFor(),
    'after the analysis': (tare) => tare.page.getByText(/changed lines:/).waitFor(),
  };
  for (const [moment, reach] of Object.entries(moments)) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      await inFreshApp(async (tare) => {
        await tare.drop(...paths);
        await reach(tare);
        const small = [];
        for (const file of files.slice(middle - 2, middle + 3)) small.push(await timeClick(tare, file));
        runs.push({ small, largest: await timeClick(tare, files.at(-1)) });
      });
    }
    const report = (label, { bytes }, clicked, limit) => {
      const stages = middleRun(clicked, 'drawn');
      const text = `click to diff ${moment}, ${label} (${Math.round(bytes / 1024)} KB in two sides)`;
      checkStages(stages.drawn <= limit, `${text}: ${ms(stages.drawn)} (at most ${limit})`, stages);
    };
    const [small, largest] = [runs.flatMap((run) => run.small), runs.map((run) => run.largest)];
    report('five files of median size', files[middle], small, 100);
    console.log(
      `        the first of them, which also makes the editor: ${ms(median(runs.map((run) => run.small[0].drawn)))}`,
    );
    report(`the largest file, ${files.at(-1).path}`, files.at(-1), largest, 1000);
  }
}

async function memory() {
  const pairs = await Promise.all(['npm axios 1.8.1 1.8.2', 'wheel requests 2.32.3 2.34.2'].map(fetchPair));
  await inFreshApp(async (tare) => {
    async function after(comparisons) {
      for (let count = 0; count < comparisons; count++) {
        await tare.drop(...pairs[count % pairs.length]);
        await tare.totals.waitFor();
        await tare.page.locator('[role=treeitem]:not([aria-expanded])').first().click();
        await tare.page.locator('[data-drawn]').waitFor();
        await tare.menu('close');
        await tare.totals.waitFor({ state: 'detached' });
      }
      // Chromium collects garbage when it sees fit, which may be minutes later.
      await tare.protocol.send('HeapProfiler.collectGarbage');
      await tare.page.waitForTimeout(3 * SETTLE_MS);
      return totalMegabytes(tare);
    }
    const [first, last] = [await after(WARMING_COMPARISONS), await after(COMPARISONS)];
    const growth = last.all / first.all - 1;
    const text = `memory after ${WARMING_COMPARISONS} comparisons ${first.all} MB, after ${COMPARISONS} more ${last.all} MB`;
    check(growth <= 0.15, `${text}; ${rounded(100 * growth, 1)}% more (at most 15)`);
    const byType = Object.entries(last.byType).map(([type, size]) => `${type} ${first.byType[type]} → ${size} MB`);
    console.log(`        ${byType.join(', ')}`);
  });
}

const PARTS = { launch, drops, clicks, memory };
for (const name of process.env.TARE_BENCH_PARTS?.split(',') ?? Object.keys(PARTS)) await PARTS[name]();
