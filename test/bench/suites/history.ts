// From a click in the history to the full tree with counts, beside a first comparison of the same local files.
import { launchTare } from '../../fixtures/window';
import { check, median, rounded } from '../measure';
import { fetchPair } from '../packages';
import { TARBALL_PAIRS } from '../pairs';

const RUNS = 5;
const SETTLE_MS = 1500;
const paths = await fetchPair(TARBALL_PAIRS[0]);

/** Runs in the page: the milliseconds from an input event to the frame that has the totals and the tree. */
const stopwatch = (type) => `window.elapsed = new Promise((resolve) => {
  addEventListener('${type}', ({ timeStamp }) => {
    const look = () => document.querySelector('[aria-label=Totals]') && document.querySelector('[role=treeitem] .counts')
      ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
    look();
  }, { capture: true, once: true });
}), undefined`;

/** Each figure comes from an app that was just started and has come to rest. */
async function timeToTree(options, type, act) {
  const tare = await launchTare(options);
  await tare.page.waitForTimeout(SETTLE_MS);
  await tare.page.evaluate(stopwatch(type));
  await act(tare);
  const [ms, totals] = [await tare.page.evaluate('elapsed'), await tare.totals.innerText()];
  await tare.app.close();
  return { ms, totals, home: tare.home };
}

const runs = [];
for (let run = 0; run < RUNS; run++) {
  const first = await timeToTree({}, 'drop', (tare) => tare.drop(...paths));
  const again = await timeToTree({ home: first.home }, 'click', ({ page }) => page.locator('.history-entry').click());
  if (again.totals !== first.totals) throw new Error(`The history shows ${again.totals}, not ${first.totals}.`);
  runs.push([first.ms, again.ms]);
}
const [first, again] = [0, 1].map((index) => median(runs.map((run) => run[index])));
check(
  again <= first / 4,
  `${TARBALL_PAIRS[0]}: first ${rounded(first, 0)} ms, from history ${rounded(again, 0)} ms; ${rounded(again / first)} × (at most 0.25)`,
);
