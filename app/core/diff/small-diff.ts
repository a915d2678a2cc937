import type { Sides } from '../../model/report';
import { shortened } from '../../model/shortened';
import type { SmallDiff, SmallDiffLine } from '../../model/small-diff';
import { diffStrings } from './sequence';
import { wordChanges } from './words';

/** One member of a nested value, and the members that hold it, from the outermost in. */
export interface OutlineLine {
  text: string;
  holders: string[];
}

const MAX_CHANGED_LINES = 16;
const MAX_LINE_LENGTH = 160;
const LEAD = 40;

/** A long line starts shortly before its first changed word. */
function fitted(line: SmallDiffLine): SmallDiffLine {
  if (line.text.length <= MAX_LINE_LENGTH) return line;
  const skipped = Math.max(0, (line.words?.[0]?.[0] ?? 0) - LEAD);
  const [lead, rest] = [skipped > 0 ? '…' : '', line.text.slice(skipped)];
  const text = `${lead}${rest.slice(0, MAX_LINE_LENGTH).toWellFormed()}${rest.length > MAX_LINE_LENGTH ? '…' : ''}`;
  const shift = lead.length - skipped;
  return { ...line, text, words: line.words?.map(([start, end]) => [start + shift, end + shift]) };
}

/** The members that differ in each part, each under what holds it, and nothing that stayed the same. */
export function smallDiffOf(parts: Sides<OutlineLine[]>[]): SmallDiff {
  const keyOf = ({ holders, text }: OutlineLine) => [...holders, text].join('\n');
  const indented = ({ holders, text }: OutlineLine) => '  '.repeat(holders.length) + text;
  const diff: SmallDiff = { lines: [], more: 0 };
  let [open, room]: [string[], number] = [[], MAX_CHANGED_LINES];

  function add(sign: '+' | '-', line: OutlineLine, words: SmallDiffLine['words']): void {
    if (room-- <= 0) return void diff.more++;
    const firstNew = line.holders.findIndex((holder, depth) => holder !== open[depth]);
    for (let depth = firstNew; depth >= 0 && depth < line.holders.length; depth++)
      diff.lines.push({ sign: ' ', text: '  '.repeat(depth) + shortened(line.holders[depth]!) });
    open = [...line.holders, line.text];
    diff.lines.push(fitted({ sign, text: indented(line), words }));
  }

  for (const { old: before, new: after } of parts) {
    const texts = { old: before.map(indented), new: after.map(indented) };
    for (const change of diffStrings(before.map(keyOf), after.map(keyOf))) {
      const isOneLine = change.oldEnd - change.oldStart === 1 && change.newEnd - change.newStart === 1;
      const words = isOneLine ? wordChanges(texts.old, texts.new, change) : [];
      const on = (side: 'old' | 'new') =>
        words.length > 0 ? words.map(({ [side]: [start, end] }): [number, number] => [start[1], end[1]]) : undefined;
      for (const line of before.slice(change.oldStart, change.oldEnd)) add('-', line, on('old'));
      for (const line of after.slice(change.newStart, change.newEnd)) add('+', line, on('new'));
    }
  }
  return diff;
}
