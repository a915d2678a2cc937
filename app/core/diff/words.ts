import type { Change } from '../../model/changes';
import type { Position, WordChange } from '../../model/file-view';
import { diffStrings } from './sequence';

/** A longer change is highlighted by line only: nobody reads its words, and marking them is slow. */
const MAX_CHARACTERS = 100_000;
const WORD = /[\p{L}\p{N}_]+|[ \t]+|[^]/gu;
/** The same for ASCII, where it is several times as fast. */
const ASCII_WORD = /\w+|[ \t]+|[^]/g;

/** Lines that may be made only when they are asked for. */
export type LineList = Pick<string[], 'slice'>;

function wordsOf(lines: LineList, start: number, end: number): string[] | null {
  const text = lines.slice(start, end).join('\n');
  return text.length > MAX_CHARACTERS ? null : (text.match(/[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD) ?? []);
}

/** Gives where a word starts. Ask about the words in their order. */
function positionFinder(words: string[], line: number): (index: number) => Position {
  let [at, column] = [0, 0];
  return (index) => {
    for (; at < index; at++) {
      if (words[at] === '\n') line++;
      column = words[at] === '\n' ? 0 : column + words[at]!.length;
    }
    return [line, column];
  };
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
  const changes = joinNeighbours(diffStrings(before, after), before);
  const ink = (words: string[]) =>
    words.reduce((sum, word) => sum + (word > ' ' && word[0] !== ' ' ? word.length : 0), 0);
  const inkBefore = ink(before);
  const kept = changes.reduce((rest, { oldStart, oldEnd }) => rest - ink(before.slice(oldStart, oldEnd)), inkBefore);
  if (kept * 4 < Math.min(inkBefore, ink(after))) return [];
  const [inOld, inNew] = [positionFinder(before, change.oldStart), positionFinder(after, change.newStart)];
  return changes.map(({ oldStart, oldEnd, newStart, newEnd }) => ({
    old: [inOld(oldStart), inOld(oldEnd)],
    new: [inNew(newStart), inNew(newEnd)],
  }));
}
