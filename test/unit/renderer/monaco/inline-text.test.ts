import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffStrings } from '../../../../app/core/diff/sequence';
import { InlineText } from '../../../../renderer/monaco/inline-text';

const lines = fc.array(fc.constantFrom('a\n', 'b\n', 'c\n', '\n'), { maxLength: 12 });

test('the merged text holds every line of both sides, each where it is said to be', () => {
  const holds = (before, after) => {
    const inline = new InlineText({ old: before.join(''), new: after.join('') }, diffStrings(before, after));
    const rows = (inline.merged.match(/^.*\n/gm) ?? []).map((text, at) => ({
      text,
      row: at + 1,
      ...inline.linesAt(at + 1),
    }));
    for (const [side, own] of Object.entries({ old: before, new: after })) {
      expect(rows.filter((row) => row[side] !== null).map((row) => [row.text, row[side], row.row])).toEqual(
        own.map((text, at) => [text, at + 1, inline.rowOf(side, at + 1)]),
      );
    }
    const isInserted = ({ row }) => inline.insertions.some(({ newStart, newEnd }) => newStart < row && row <= newEnd);
    const shared = rows.filter((row) => row.old !== null && row.new !== null);
    expect(rows.filter((row) => !isInserted(row))).toEqual(shared);
    expect(inline.shared).toBe(shared.map(({ text }) => text).join(''));
  };
  fc.assert(fc.property(lines, lines, holds), { seed: 1, numRuns: 500 });
});
