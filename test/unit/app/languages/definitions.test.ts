import { expect, test } from 'vitest';
import { holderFinder, holdsAny, packDefinitions, unpackDefinitions } from '../../../../app/languages/definitions';
import { lineFinder } from '../../../../app/languages/positions';

/** Each character stands for a line. */
const packed = packDefinitions(
  [
    { name: 'Box', kind: 'class', start: 1, end: 7 },
    { name: 'open', kind: 'method', start: 2, end: 4 },
    { name: 'close', kind: 'method', start: 5, end: 6 },
    { name: 'main', kind: 'function', start: 8, end: 9 },
  ],
  (at) => at + 1,
);
const HOLDERS = [null, 'Box', 'open', 'open', 'Box', 'close', 'Box', null, 'main', null];
const everyPairBelow = (length) => Array.from({ length: length ** 2 }, (_, at) => [(at / length) | 0, at % length]);

test('the innermost holder of a line is found, in whatever order lines are asked for', () => {
  const holderOf = holderFinder(unpackDefinitions(packed));
  const lines = everyPairBelow(HOLDERS.length).flat();
  expect(lines.map((line) => holderOf(line)?.name ?? null)).toEqual(lines.map((line) => HOLDERS[line]));
});

test('runs of lines are held if any of their lines is', () => {
  for (const [first, second] of everyPairBelow(HOLDERS.length).filter(([a, b]) => a < b)) {
    const runs = [first, second].map((start) => ({ start, end: start + 1 }));
    expect(holdsAny(packed, runs)).toBe(Boolean(HOLDERS[first] ?? HOLDERS[second]));
  }
});

test('the line of a place is found, in whatever order places are asked for', () => {
  const text = `${'a\n\nbc\r\n'.repeat(10)}d`;
  const lineOf = lineFinder(text);
  const places = everyPairBelow(text.length).flat();
  expect(places.map(lineOf)).toEqual(places.map((at) => text.slice(0, at).split('\n').length));
});
