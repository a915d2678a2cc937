import { expect, test } from 'vitest';
import { NO_FILTER } from '../../../../renderer/queue/filter';
import { lineAfterVerdict, queueListing } from '../../../../renderer/queue/listing';
import { HIGH, OF_A_TOOL, queueRow } from '../../../fixtures/queue-rows';

const rows = [
  ...Array.from({ length: 10 }, () => OF_A_TOOL),
  { new: '2.0.0', step: 'major' },
  { direct: false, via: ['p10'], verdict: { decision: 'approved' } },
  { dev: null, via: null },
].map((fields, id) => queueRow(id, fields));
const linesOf = (all, { filter = {}, ...view } = {}) =>
  queueListing(all, { filter: { ...NO_FILTER, ...filter }, opened: {}, selected: null, ...view }).lines;
const shown = (...args) => linesOf(...args).map(({ row, group }) => row?.id ?? group.dependency);

test('production comes first, and a large group is closed but for its pressing and selected rows', () => {
  expect(shown(rows)).toEqual(['p10', 10, 11, 12, 'tool']);
  expect(shown(rows.with(4, { ...rows[4], ...HIGH }), { selected: 7 })).toEqual(['tool', 4, 7, 'p10', 10, 11, 12]);
});

test.each([
  [{ text: 'P1 tool' }, [1]],
  [{ scope: 'unknown' }, [12]],
  [{ verdict: 'approved' }, [11]],
  [{ verdict: 'none', scope: 'production' }, [10]],
  [{ sign: 'major' }, [10]],
  [{ sign: 'high' }, []],
])('the filter %j', (filter, ids) => expect(shown(rows, { filter })).toEqual(ids));

test("a verdict leads to the next row that it left, and never to an open group's heading", () => {
  const lines = linesOf(rows, { opened: { [linesOf(rows).at(-1).id]: true } });
  expect(lineAfterVerdict(lines, 0, [rows[10], rows[11]]).id).toBe(12);
  expect(lineAfterVerdict(lines, 3, [rows[12]]).id).toBe(0);
});
