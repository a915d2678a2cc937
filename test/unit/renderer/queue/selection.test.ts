import { expect, test } from 'vitest';
import { sortedForVerdict } from '../../../../renderer/queue/selection';
import { HIGH, queueRow as row } from '../../../fixtures/queue-rows';

const waiting = { totals: null };
const approved = { verdict: { decision: 'approved' } };

test('a verdict on many rows leaves out the decided, the unfinished, the failed and the high ones', () => {
  const rejected = { review: { decision: 'rejected' } };
  const rows = [{}, HIGH, { totals: null, error: '404' }, waiting, approved, rejected].map((each, id) => row(id, each));
  expect(sortedForVerdict(rows)).toEqual({ covered: [rows[0]], apart: [rows[1], rows[2]], waiting: [rows[3]] });
});
