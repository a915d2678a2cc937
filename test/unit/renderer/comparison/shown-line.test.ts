import { expect, test } from 'vitest';
import { shownLine, shownMatch, targetAt } from '../../../../renderer/comparison/shown-line';

// The file's own lines are `/*x*/` and `f(a);f(b);f(c);`.
const reformatted = {
  rendition: 'reformatted',
  text: { new: '/*x*/\nf(a);\n  f( b );\nf(c);\n' },
  lineStarts: { new: [0, 1] },
  changes: [{ newStart: 3 }],
};

test('a match in a minified line is found where it is drawn, and not at the first change', () => {
  const target = { side: 'new', line: 2, match: { columns: [5, 9], withoutSpace: [5, 9] } };
  expect(shownMatch(reformatted, target)).toEqual([
    [2, 2],
    [2, 8],
  ]);
  expect(shownLine(reformatted, target)).toBe(3);
  expect(shownLine(reformatted, { side: 'new', line: 2 })).toBe(4);
});

test('a drawn line is found again, and stands for its own line in the raw file', () => {
  const target = targetAt(reformatted, 'new', 3);
  expect([shownLine(reformatted, target), shownLine({ rendition: null }, target)]).toEqual([3, 2]);
});
