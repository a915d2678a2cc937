import { extname } from 'node:path/posix';
import { type Pair, diffOf } from '../../core/diff/pair';
import { movedInEarnest } from '../../core/diff/path-keys';
import type { Comparison } from '../../core/comparison';
import { isLoadable } from '../../languages';
import type { FileFolds, Label, Run } from '../../model/folds';
import { SIDES } from '../../model/report';
import type { Labels } from './input';

const TO_READ: Label = { fold: null };

function sameLabel(a: Label, b: Label): boolean {
  if (a === b) return true;
  return a.fold === b.fold && a.note === b.note && a.group === b.group && a.builds?.join() === b.builds?.join();
}

/** Whether something changed that no line shows: bytes of a binary file, a mode, a link, an extension, or an empty file's existence. */
function changesMoreThanLines(pair: Pair): boolean {
  const { binary, changes } = diffOf(pair);
  const { old: before, new: after } = pair;
  if (!before || !after)
    return binary || changes.length === 0 || (after !== null && (after.executable || after.kind !== 'file'));
  // The same text can be inert under one extension and run under another.
  if (extname(before.path) !== extname(after.path)) return true;
  return (binary && !pair.sameBytes) || before.kind !== after.kind || before.executable !== after.executable;
}

/** Even an empty module can stand in for another that an import found before. */
function changesWhatLoads(pair: Pair, comparison: Comparison): boolean {
  const isThere = pair.old !== null && pair.new !== null && !movedInEarnest(pair, comparison);
  return !isThere && SIDES.some((side) => pair[side] && isLoadable(pair[side]));
}

/** Goes over the diff's own changed lines, so that the counts add up whatever was labelled. */
export function fileFoldsOf(comparison: Comparison, pair: Pair, labels: Labels, hasFinding: boolean): FileFolds {
  const beyondLines = hasFinding || changesMoreThanLines(pair) || changesWhatLoads(pair, comparison);
  const folds: Omit<FileFolds, 'needsReading'> = { old: [], new: [], toRead: 0, folded: {}, beyondLines };
  function addRuns(runs: Run[], known: Labels['old'], first: number, end: number): void {
    for (let start = first, line = first; start < end; start = line) {
      const label = known.get(start) ?? TO_READ;
      while (++line < end && sameLabel(label, known.get(line) ?? TO_READ));
      runs.push(Object.assign({ start, end: line }, label));
      if (label.fold === null) folds.toRead += line - start;
      else folds.folded[label.fold] = (folds.folded[label.fold] ?? 0) + line - start;
    }
  }
  for (const change of diffOf(pair).changes) {
    addRuns(folds.old, labels.old, change.oldStart, change.oldEnd);
    addRuns(folds.new, labels.new, change.newStart, change.newEnd);
  }
  return { ...folds, needsReading: folds.toRead > 0 || beyondLines };
}
