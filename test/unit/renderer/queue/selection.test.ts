import { expect, test } from 'vitest';
import { firstSelection } from '../../../../renderer/queue/selection';

const row = (id, fields = {}) => ({
  id,
  name: `p${id}`,
  old: '1',
  new: '2',
  findings: [],
  breaking: 0,
  totals: { toRead: 1 },
  error: null,
  notCompared: null,
  verdict: null,
  ...fields,
});
const waiting = { totals: null };
const approved = { verdict: { decision: 'approved' } };

test('a queue starts on its most pressing row without a verdict', () => {
  const high = { findings: [{ level: 'high' }] };
  expect(firstSelection([row(0), row(1, high)], false)).toBe(1);
  expect(firstSelection([row(0), row(1, { ...high, ...approved })], false)).toBe(0);
  expect(firstSelection([row(0, approved), row(1, { ...high, ...approved })], false)).toBe(1);
});

test('a loading queue waits for its rows, and then takes one that is ready', () => {
  const rows = [row(0, waiting), row(1)];
  expect(firstSelection(rows, false)).toBeNull();
  expect(firstSelection(rows, true)).toBe(1);
  expect(firstSelection([row(0, waiting), row(1, approved)], true)).toBeNull();
});
