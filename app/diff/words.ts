import type { Change } from '../model/changes';
import type { Position, WordChange } from '../model/file-view';
import { diffStrings } from './sequence';

/** A longer change is highlighted by line only: nobody reads its words, and marking them is slow. */
const MAX_CHARACTERS = 100_000;
const WORD = /[\p{L}\p{N}_]+|[ \t]+|[^]/gu;

/** Lines that may be made only when they are asked for. */
export type LineList = Pick<string[], 'slice'>;

interface Words {
  words: string[];
  /** Where each word starts, and then where the last one ends. */
  positions: Position[];
}

function wordsOf(lines: LineList, start: number, end: number): Words | null {
  const text = lines.slice(start, end).join('\n');
  if (text.length > MAX_CHARACTERS) return null;
  const words = text.match(WORD) ?? [];
  const positions: Position[] = [[start, 0]];
  for (const word of words) {
    const [line, column] = positions.at(-1)!;
    positions.push(word === '\n' ? [line + 1, 0] : [line, column + word.length]);
  }
  return { words, positions };
}

/** Joins changes that only a space or a single sign keeps apart, which would read as confetti. */
function joinNeighbours(changes: Change[], oldWords: string[]): Change[] {
  const joined: Change[] = [];
  for (const change of changes) {
    const last = joined.at(-1);
    const between = last && oldWords.slice(last.oldEnd, change.oldStart).join('');
    if (last && /^(?:[ \t]*|[^\w\n])$/.test(between!))
      Object.assign(last, { oldEnd: change.oldEnd, newEnd: change.newEnd });
    else joined.push(change);
  }
  return joined;
}

/** The words that differ within one change. Empty when the two sides have too little in common for that to help. */
export function wordChanges(oldLines: LineList, newLines: LineList, change: Change): WordChange[] {
  if (change.oldStart === change.oldEnd || change.newStart === change.newEnd) return [];
  const before = wordsOf(oldLines, change.oldStart, change.oldEnd);
  const after = wordsOf(newLines, change.newStart, change.newEnd);
  if (!before || !after) return [];
  const changes = joinNeighbours(diffStrings(before.words, after.words), before.words);
  const ink = (words: string[]) =>
    words.reduce((sum, word) => sum + (word > ' ' && word[0] !== ' ' ? word.length : 0), 0);
  const inkBefore = ink(before.words);
  const kept = changes.reduce(
    (rest, { oldStart, oldEnd }) => rest - ink(before.words.slice(oldStart, oldEnd)),
    inkBefore,
  );
  if (kept * 4 < Math.min(inkBefore, ink(after.words))) return [];
  return changes.map(({ oldStart, oldEnd, newStart, newEnd }) => ({
    old: [before.positions[oldStart]!, before.positions[oldEnd]!],
    new: [after.positions[newStart]!, after.positions[newEnd]!],
  }));
}
