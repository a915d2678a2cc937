// What the window's own process is doing.

/** Starts recording. The function that it returns gives the longest task since it was last called, in milliseconds. */
export async function watchTasks({ page }) {
  await page.evaluate(() => {
    globalThis.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
  });
  return async () => {
    await page.waitForTimeout(200);
    return page.evaluate(() => Math.round(Math.max(0, ...longTasks.splice(0))));
  };
}

/** The browser reports no task under 50 ms. */
export const taskText = (milliseconds) => (milliseconds === 0 ? 'under 50 ms' : `${milliseconds} ms`);

export function rendererMegabytes({ app }) {
  return app.evaluate(({ app: electron }) => {
    const { memory } = electron.getAppMetrics().find(({ type }) => type === 'Tab');
    return Math.round(Math.max(memory.peakWorkingSetSize, memory.workingSetSize) / 1024);
  });
}

/** The resident memory of all the app's processes, and of each type of process. */
export async function totalMegabytes({ app }) {
  const byType = {};
  for (const { type, memory } of await app.evaluate(({ app: electron }) => electron.getAppMetrics()))
    byType[type] = (byType[type] ?? 0) + Math.round(memory.workingSetSize / 1024);
  return { all: Object.values(byType).reduce((sum, size) => sum + size), byType };
}

/**
 * Milliseconds from the input event that `act` causes to the end of the first frame that holds each selector, and to
 * the first of each event of the comparison. The page keeps the time, because Playwright polls too slowly.
 */
export async function timeStages({ page }, input, selectors, act) {
  await page.evaluate(`window.stages = new Promise((resolve) => {
    addEventListener('${input}', ({ timeStamp }) => {
      const [times, waiting] = [{}, new Map(Object.entries(${JSON.stringify(selectors)}))];
      const mark = (stage) => (times[stage] ??= performance.now() - timeStamp);
      tare.listen((name, payload) => name === 'comparison' && mark(/"type":"(.*?)"/.exec(payload.events)[1] + ' event'));
      const look = () => {
        for (const [stage, selector] of waiting)
          if (document.querySelector(selector) && waiting.delete(stage)) setTimeout(mark, 0, stage);
        if (waiting.size > 0) requestAnimationFrame(look);
        else setTimeout(resolve, 0, times);
      };
      requestAnimationFrame(look);
    }, { capture: true, once: true });
  }), undefined`);
  await act();
  return page.evaluate('stages');
}
