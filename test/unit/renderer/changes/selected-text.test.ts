import { expect, test } from 'vitest';
import { textRows } from '../../../../renderer/changes/rows';
import { placesAt, selectedText, wholeOfFile } from '../../../../renderer/changes/selected-text';

const before = Array.from({ length: 30 }, (_, at) => `line ${at + 1}`);
const after = before.with(1, 'x'.repeat(5000)).with(28, 'late');
const linesOf = (lines) => ({ lineCount: lines.length, line: (at) => lines[at] ?? '' });
const textOf = async () => ({ old: linesOf(before), new: linesOf(after) });
const changes = [1, 28].map((at) => ({ oldStart: at, oldEnd: at + 1, newStart: at, newEnd: at + 1 }));

test.each([true, false])('a copy takes one side, with hidden and long lines (side by side: %s)', async (sideBySide) => {
  const view = { changes, rendition: null };
  const rows = textRows({ view, lineCounts: { old: 30, new: 30 }, sideBySide, revealed: [], notes: [] });
  const end = (side, line, column) => ({
    file: 0,
    ...placesAt(rows, rows.find((row) => row.kind === 'line' && row[side] === line).at, side, column),
  });
  for (const [side, lines] of Object.entries({ old: before, new: after }))
    expect(await selectedText([end(side, 29, 4), end(side, 0, 2)], side, [0], textOf)).toBe(
      lines.join('\n').slice(2, -3),
    );
});

test('a whole file ends with its line break', async () => {
  expect(await selectedText(wholeOfFile(0), 'new', [0], textOf)).toBe(`${after.join('\n')}\n`);
});
