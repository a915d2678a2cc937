import { expect, test } from 'vitest';
import { NO_FILTER } from '../../../../renderer/queue/filter';
import {
  extendedLayout,
  firstLine,
  layoutOf,
  lineAfterVerdict,
  queueListing,
} from '../../../../renderer/queue/listing';
import { HIGH, OF_A_TOOL, queueRow } from '../../../fixtures/queue-rows';

const MAJOR = { new: '2.0.0', step: 'major' };
const rows = [
  ...Array.from({ length: 10 }, () => OF_A_TOOL),
  { ...MAJOR, name: 'view' },
  { direct: false, via: ['view'], verdict: { decision: 'approved' } },
  { dev: null, via: null },
  { name: '@types/view' },
  { ...MAJOR, name: 'other' },
].map((fields, id) => queueRow(id, fields));
const linesOf = (all, { filter = {}, ...view } = {}) =>
  queueListing(all, { layout: layoutOf(all), filter: { ...NO_FILTER, ...filter }, opened: {}, selected: null, ...view })
    .lines;
const shown = (...args) => linesOf(...args).map(({ id }) => id);

test('a large lane is closed but for its selected row, and rows with one cause are one line', () => {
  expect(shown(rows)).toEqual(['decision', 'with 10', 14, 'quiet', 'decided', 11]);
  expect(shown(rows.with(4, { ...rows[4], ...HIGH }), { selected: 7 }).slice(0, 6)).toEqual([
    'decision',
    4,
    'with 10',
    14,
    'quiet',
    7,
  ]);
  expect(shown(rows, { selected: 13 }).slice(1, 4)).toEqual(['with 10', 10, 13]);
  expect(shown(rows.slice(8, 10))).toEqual(['quiet', 8, 9]);
});

test.each([
  [{ text: 'P1 tool' }, ['quiet', 1]],
  [{ scope: 'unknown' }, ['quiet', 12]],
  [{ sign: 'major' }, ['decision', 10, 14]],
  [{ sign: 'high' }, []],
])('the filter %j', (filter, ids) => expect(shown(rows, { filter })).toEqual(ids));

test('a row that comes to stand out can join the first lane at its end', () => {
  const later = rows.with(4, { ...rows[4], ...HIGH });
  expect(shown(later, { layout: extendedLayout(layoutOf(rows), later) }).slice(1, 4)).toEqual(['with 10', 14, 4]);
});

test('a queue starts on its most urgent line, and a verdict leads to the next that is open', () => {
  const lines = linesOf(rows);
  expect(firstLine(lines).id).toBe('with 10');
  expect(lineAfterVerdict(lines, 1, lines[1].rows).id).toBe(14);
  expect(lineAfterVerdict(lines, 2, lines[2].rows).id).toBe('quiet');
  expect(firstLine(linesOf([rows[11]])).id).toBe(11);
});
