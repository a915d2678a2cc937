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
