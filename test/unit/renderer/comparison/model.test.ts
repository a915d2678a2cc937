import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { comparisonPart, openModel, replaceModel } from '../../../../renderer/comparison/model';

test('a part and an awaited answer go with their comparison', async () => {
  const useCount = comparisonPart(() => ({ count: 0 }));
  const [early, late] = [Promise.withResolvers(), Promise.withResolvers()];
  for (const { promise } of [early, late])
    void openModel()
      .whileOpen(promise)
      .then((count) => useCount.setState({ count }));
  early.resolve(1);
  await setImmediate();
  expect(useCount.getState().count).toBe(1);
  replaceModel();
  late.resolve(2);
  await setImmediate();
  expect(useCount.getState().count).toBe(0);
});
