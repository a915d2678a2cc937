import { expect, test } from 'vitest';
import { textRows } from '../../../../renderer/changes/rows';
import { selectedText } from '../../../../renderer/changes/selected-text';

const before = Array.from({ length: 30 }, (_, at) => `line ${at + 1}`);
const after = before.with(1, 'x'.repeat(5000)).with(28, 'late');
const text = { old: { line: (at) => before[at] }, new: { line: (at) => after[at] } };
const changes = [1, 28].map((at) => ({ oldStart: at, oldEnd: at + 1, newStart: at, newEnd: at + 1 }));

test.each([true, false])('a copy takes the shown lines of one side (side by side: %s)', async (sideBySide) => {
  const view = { changes, rendition: null };
  const rows = textRows({ view, lineCounts: { old: 30, new: 30 }, sideBySide, revealed: [], notes: [] });
  const shownFile = async () => ({ rows, text, sideBySide });
  for (const [side, lines] of Object.entries({ old: before, new: after })) {
    const point = (section, line, column) => ({ section, at: rows.find((row) => row[side] === line).at, column });
    const shown = `${[...lines.slice(0, 5), ...lines.slice(25)].join('\n')}\n`;
    const copy = (anchor, focus) => selectedText({ side, anchor, focus }, [7, 3], shownFile);
    expect(await copy(point(7, 29, 4), point(7, 0, 2))).toBe(shown.slice(2, -4));
    expect(await copy(point(7, 0, 0), point(3, 29, Infinity))).toBe(shown + shown);
  }
});
