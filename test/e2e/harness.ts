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

/**
 * One window for all the tests of a file, as `shared.tare`. `options` gives those of `launchTare`.
 * Any error in its page fails the test that is running.
 */
export function shareWindow(options = async () => ({})) {
  const shared = {
    tare: null,
    options: null,
    async restart() {
      await shared.tare.app.close();
      expect(shared.tare.problems).toEqual([]);
      shared.tare = await launchTare({ ...shared.options, home: shared.tare.home });
      return shared.tare;
    },
  };
  test.beforeAll(async () => {
    shared.options = await options();
    shared.tare = await launchTare(shared.options);
  });
  test.afterEach(() => expect(shared.tare.problems.splice(0)).toEqual([]));
  test.afterAll(async () => {
    await shared.tare.app.close();
    removeScratch();
  });
  return shared;
}
