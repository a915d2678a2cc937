import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { useNotice, whileShowing } from '../../../../renderer/shell/notices';

test.each([
  [false, ['late']],
  [true, []],
])('a wait is shown until its answer comes (given up: %s)', async (givesUp, expected) => {
  const [answer, asking, heard] = [Promise.withResolvers(), new AbortController(), []];
  void whileShowing('Asking…', answer.promise, asking.signal).then((value) => heard.push(value));
  expect(useNotice.getState().notice.message).toBe('Asking…');
  if (givesUp) asking.abort();
  answer.resolve('late');
  await setImmediate();
  expect([heard, useNotice.getState().notice]).toEqual([expected, null]);
});
