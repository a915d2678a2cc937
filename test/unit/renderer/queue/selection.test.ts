import { expect, test } from 'vitest';
import { firstSelection, sortedForVerdict } from '../../../../renderer/queue/selection';
import { HIGH, queueRow as row } from '../../../fixtures/queue-rows';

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
  expect(firstSelection([row(0, waiting), row(1, { new: null })], true)).toBeNull();
});

test('a verdict on many rows leaves out the decided, the unfinished, the failed and the high ones', () => {
  const rejected = { review: { decision: 'rejected' } };
  const rows = [{}, HIGH, { totals: null, error: '404' }, waiting, approved, rejected].map((each, id) => row(id, each));
  expect(sortedForVerdict(rows)).toEqual({ covered: [rows[0]], apart: [rows[1], rows[2]], waiting: [rows[3]] });
});
