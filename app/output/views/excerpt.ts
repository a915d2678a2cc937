import type { ReadFile } from '../../checks/read-files';
import type { Lines } from '../../core/diff/lines';
import { diffOf, linesOf } from '../../core/diff/pair';
import { wordChanges } from '../../core/diff/words';
import type { Change } from '../../model/changes';
import { type ExcerptLine, type Selection, isSelected } from '../../model/excerpt';
import type { Label, Member } from '../../model/folds';
import { runAt } from '../../model/runs';
import { SIDES, type Side, type Sides } from '../../model/report';
import { plural } from '../../model/wording';
import { shownLines } from './shown-lines';

const CONTEXT = 2;
const MAX_CHARACTERS = 1200;
const MAX_CONTEXT_CHARACTERS = 200;
const MARGIN = 60;

type Picker = (side: Side, line: number, label: Label) => boolean;

const textAt = (lines: Lines, index: number) => shownLines(lines, index, index + 1)[0]!;
const leftOut = (count: number) => `⟨${plural(count, 'character')}⟩`;

function cut(text: string, limit = MAX_CHARACTERS): string {
  return text.length > limit + MARGIN ? `${text.slice(0, limit)} ${leftOut(text.length - limit)}` : text;
}

/** Two long lines lose the start that they share, so that what differs is in sight. */
function dropSharedStart(before: ExcerptLine, after: ExcerptLine): void {
  if (Math.max(before.text.length, after.text.length) <= MAX_CHARACTERS) return;
  let shared = 0;
  while (shared < before.text.length && before.text[shared] === after.text[shared]) shared++;
  if (shared <= 2 * MARGIN) return;
  for (const line of [before, after]) line.text = `${leftOut(shared - MARGIN)} ${line.text.slice(shared - MARGIN)}`;
}

function markWords(picked: Sides<ExcerptLine[]>): void {
  if (picked.old.length === picked.new.length) picked.old.forEach((line, at) => dropSharedStart(line, picked.new[at]!));
  const [before, after] = SIDES.map((side) => picked[side].map((line) => (line.text = cut(line.text))));
  for (const change of wordChanges(before!, after!, {
    oldStart: 0,
    oldEnd: before!.length,
    newStart: 0,
    newEnd: after!.length,
  })) {
    for (const side of SIDES) {
      const [[first, from], [last, to]] = change[side];
      picked[side].slice(first, last + 1).forEach((line, offset) => {
        (line.words ??= []).push([offset === 0 ? from : 0, first + offset === last ? to : line.text.length]);
      });
    }
  }
}

/** The changed lines that `pick` takes, with the unchanged lines that touch them. */
function excerpt({ pair, folds, roles }: ReadFile, pick: Picker): ExcerptLine[] {
  const lines = linesOf(pair);
  if (!lines) return [];
  const { changes } = diffOf(pair);
  const out: ExcerptLine[] = [];
  let oldShownTo = 0;
  /** The last line of each side since the last gap. */
  let last: Partial<Sides<number>> = {};
  const add = (line: ExcerptLine) => {
    const skips = SIDES.some((side) => (line[side] ?? 0) > (last[side] ?? Infinity) + 1);
    out.push(skips ? { ...line, afterGap: true } : line);
    last = skips ? line : { old: line.old ?? last.old, new: line.new ?? last.new };
    oldShownTo = line.old ?? oldShownTo;
  };
  const addContext = (from: number, to: number, shift: number) => {
    for (let at = Math.max(from, oldShownTo); at < to; at++)
      add({ sign: ' ', text: cut(textAt(lines.old, at), MAX_CONTEXT_CHARACTERS), old: at + 1, new: at + 1 + shift });
  };
  const pickFrom = (change: Change, side: Side) => {
    const picked: ExcerptLine[] = [];
    for (let at = change[`${side}Start`]; at < change[`${side}End`]; at++) {
      const label = runAt(folds[side], at)!;
      if (pick(side, at, label))
        picked.push({ sign: side === 'old' ? '-' : '+', text: textAt(lines[side], at), [side]: at + 1, label });
    }
    return picked;
  };
  changes.forEach((change, index) => {
    const picked = { old: pickFrom(change, 'old'), new: pickFrom(change, 'new') };
    if (picked.old.length + picked.new.length === 0) return;
    markWords(picked);
    const { oldStart, oldEnd, newStart, newEnd } = change;
    const first = out.length;
    if (picked.old[0]?.old === oldStart + 1 || picked.new[0]?.new === newStart + 1)
      addContext(Math.max(oldStart - CONTEXT, changes[index - 1]?.oldEnd ?? 0), oldStart, newStart - oldStart);
    for (const side of SIDES) picked[side].forEach(add);
    // Only unchanged lines can join one change to another.
    if (first > 0 && (out[first - 1]!.sign !== ' ' || out[first]!.sign !== ' ') && out[first - 1]!.old !== oldStart)
      out[first]!.afterGap = true;
    const head = picked.new[0]
      ? ({ side: 'new', line: picked.new[0].new! } as const)
      : ({ side: 'old', line: picked.old[0]!.old! } as const);
    const symbol = runAt(roles.scopes[head.side], head.line - 1)?.name;
    if (symbol !== undefined && (first === 0 || out[first]!.afterGap)) out[first]!.symbol = symbol;
    if (picked.old.at(-1)?.old === oldEnd || picked.new.at(-1)?.new === newEnd)
      addContext(oldEnd, Math.min(oldEnd + CONTEXT, changes[index + 1]?.oldStart ?? lines.old.count), newEnd - oldEnd);
  });
  return out;
}

/** `count` of a file's selected lines, after the first `skip` of them. */
export function selectedLines(file: ReadFile, selection: Selection, skip = 0, count = Infinity): ExcerptLine[] {
  let seen = 0;
  const isWanted: Picker = (side, line, label) =>
    isSelected(label, selection) || runAt(file.roles[side], line)?.role === selection;
  return excerpt(file, (side, line, label) => isWanted(side, line, label) && ++seen > skip && seen <= skip + count);
}

export function memberLines(file: ReadFile, member: Member): ExcerptLine[] {
  return excerpt(file, (side, line) => line >= member[side][0] && line < member[side][1]);
}
