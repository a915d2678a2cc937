import { test as base, expect } from '@playwright/test';
import { removeScratch } from '../fixtures/scratch';
import { launchTare } from '../fixtures/window';

/** `launch` starts the app as often as a test likes; `tare` is one started already. Any error in a page fails the test. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async launch({}, provide) {
    const started = [];
    await provide(async (options) => {
      started.push(await launchTare(options));
      return started.at(-1);
    });
    await Promise.all(started.map(({ app }) => app.close()));
    removeScratch();
    expect(started.flatMap(({ problems }) => problems)).toEqual([]);
  },
  async tare({ launch }, provide) {
    await provide(await launch());
  },
});

export { expect };
