// The changed code of a comparison, in the pieces that a fix could be: one for each symbol, and one for each run of lines outside any.
import type { Comparison } from '../../core/comparison';
import { linesOf } from '../../core/diff/pair';
import { breathe } from '../../core/pacing';
import { oncePer } from '../../model/once';
import type { Side } from '../../model/report';
import { isRunning } from '../../model/roles';
import { runAt } from '../../model/runs';
import { readFilesOf } from '../read-files';

export interface EditedLine {
  side: Side;
  /** From 1. */
  line: number;
  text: string;
  /** False for a comment, or another line that is folded. */
  isCode: boolean;
}

export interface Edit {
  /** Its file's index among the comparison's pairs. */
  file: number;
  paths: Record<Side, string>;
  symbol: string | null;
  /** The symbol is new, or gone. */
  isWhole: boolean;
  /** Those of the new side come first. */
  lines: EditedLine[];
}

/** A longer line is minified, and holds every word. */
const MAX_LINE_BYTES = 1000;
const MAX_LINES = 200_000;
const MAX_GAP = 3;
/** What follows from a fix, or comes with every release. */
const INCIDENTAL =
  /^(?:import\b|from \S+ import\b|use \w+::|(?:\w+ )?"[\w./-]+"$|\W*$)|version\w*["']?\s*[:=]+\s*[("'\d]/i;

export const editsOf = oncePer(async (comparison: Comparison): Promise<Edit[]> => {
  const edits: Edit[] = [];
  let left = MAX_LINES;
  for (const { id, pair, folds, roles } of await readFilesOf(comparison)) {
    const texts =
      (isRunning(roles.role) || roles.role === 'unreached') &&
      left > 0 &&
      !/[.-]min\.js$/.test(pair.path) &&
      linesOf(pair);
    if (!texts) continue;
    const paths = { old: pair.old?.path ?? pair.path, new: pair.path };
    const changes = new Map(roles.symbols.map(({ name, change }) => [name, change]));
    const own = new Map<string, Edit>();
    for (const side of ['new', 'old'] as const) {
      const { bytes, starts } = texts[side];
      let [last, first] = [-Infinity, 0];
      for (const { start, end } of folds[side])
        for (let at = start; at < end; at++, left--) {
          if (starts[at + 1]! - starts[at]! > MAX_LINE_BYTES) continue;
          const symbol = runAt(roles.scopes[side], at)?.name ?? null;
          const change = symbol === null ? undefined : changes.get(symbol);
          if (change === 'moved') continue;
          if (symbol === null) [first, last] = [at - last > MAX_GAP ? at : first, at];
          const key = symbol ?? `${side} ${first}`;
          const isWhole = change === 'added' || change === 'removed';
          if (!own.has(key)) own.set(key, { file: id, paths, symbol, isWhole, lines: [] });
          const [text, role] = [
            bytes.toString('utf8', starts[at], starts[at + 1]).trim(),
            runAt(roles[side], at)?.role,
          ];
          const isCode = role !== undefined && (isRunning(role) || role === 'unreached') && !INCIDENTAL.test(text);
          own.get(key)!.lines.push({ side, line: at + 1, text, isCode });
        }
    }
    for (const edit of own.values()) if (edit.lines.some(({ isCode }) => isCode)) edits.push(edit);
    await breathe();
  }
  return edits;
});
