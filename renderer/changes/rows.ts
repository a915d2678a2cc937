// The rows of the page, as pure functions of what is known about a file.
import { CONTEXT_LINES, type Change, hunkHeader } from '../../app/model/changes';
import type { FileRow } from '../../app/model/comparison-events';
import type { ShownChange, TextView } from '../../app/model/file-view';
import type { Side, Sides } from '../../app/model/report';
import type { Note } from '../../app/model/review';
import { type HunkScope, holderOf } from '../../app/model/roles';

/** Lines of one side, from 0 and without the end. */
export interface SideLines {
  side: Side;
  start: number;
  end: number;
}

/** Lines from 0. Side by side, a row of a change may have both. */
export interface LineRow extends Sides<number | null> {
  kind: 'line';
  /** Null for context. */
  change: ShownChange | null;
  /** The first row of its change that is not hidden in a fold, where that is not the change's own first. */
  resumes?: true;
}

/** The unchanged lines that are left out, if any, and the header of the hunk below them, if any. */
export interface GapRow {
  kind: 'gap';
  hidden: SideLines;
  header: string;
}

/** Stands for folded rows, up to the one whose `at` is `last`. */
export interface FoldRow {
  kind: 'fold';
  last: number;
  text: string;
}

/**
 * `at` orders a file's rows and names a place in it. For a line it is the count of old and new lines above it,
 * so a place survives rows being added, removed or paired.
 */
export type PageRow = { at: number } & (
  | LineRow
  | GapRow
  | FoldRow
  | { kind: 'note'; note: Note }
  | { kind: 'entry'; file: FileRow }
  | { kind: 'loading'; lines: number }
  | { kind: 'intro' | 'facts' | 'end' }
);

export const FACTS_ROW: PageRow = { kind: 'facts', at: -3 };
export const END_ROW: PageRow = { kind: 'end', at: Number.MAX_SAFE_INTEGER };

export interface TextLayout {
  view: TextView;
  lineCounts: Sides<number>;
  sideBySide: boolean;
  /** Unchanged lines to show besides the context of each change. */
  revealed: readonly SideLines[];
  notes: readonly Note[];
  /** Without them, a hunk has git's label. */
  scopes?: Sides<readonly HunkScope[]> | undefined;
}

function pushChange(rows: PageRow[], change: ShownChange, sideBySide: boolean): void {
  const { oldStart, oldEnd, newStart, newEnd } = change;
  let at = oldStart + newStart;
  const push = (before: number | null, after: number | null) =>
    rows.push({ kind: 'line', at: at++, old: before, new: after, change });
  if (sideBySide) {
    for (let i = oldStart, j = newStart; i < oldEnd || j < newEnd; i++, j++)
      push(i < oldEnd ? i : null, j < newEnd ? j : null);
  } else {
    for (let i = oldStart; i < oldEnd; i++) push(i, null);
    for (let j = newStart; j < newEnd; j++) push(null, j);
  }
}

/** The parts of an unchanged stretch that are drawn, in order, as offsets into it. They may overlap. */
function shownParts(stretch: Change, wanted: readonly SideLines[], context: { above: boolean; below: boolean }) {
  const length = stretch.newEnd - stretch.newStart;
  const parts = wanted.map(
    ({ side, start, end }) => [start - stretch[`${side}Start`], end - stretch[`${side}Start`]] as const,
  );
  if (context.above) parts.push([0, CONTEXT_LINES]);
  if (context.below) parts.push([length - CONTEXT_LINES, length]);
  return parts
    .map(([start, end]) => [Math.max(0, start), Math.min(length, end)] as const)
    .filter(([start, end]) => start < end)
    .toSorted((a, b) => a[0] - b[0]);
}

function diffRows({ view, lineCounts, sideBySide, scopes }: TextLayout, wanted: readonly SideLines[]): PageRow[] {
  const rows: PageRow[] = [];
  /** A hunk's header stands above it, but is known only at its end. */
  let hunk: { gap: GapRow; oldStart: number; newStart: number; label: string; changes: Change[] } | null = null;

  function endHunk(oldEnd: number, newEnd: number): void {
    if (hunk && oldEnd + newEnd > hunk.oldStart + hunk.newStart)
      hunk.gap.header =
        `${hunkHeader({ ...hunk, oldEnd, newEnd })} ${(scopes && holderOf(scopes, hunk.changes)) ?? hunk.label}`.trimEnd();
  }
  const addToHunk = (change: Change) => hunk?.changes.push(change);
  function pushGap(oldLine: number, newLine: number, count: number, label: string): void {
    endHunk(oldLine, newLine);
    const gap: GapRow = { kind: 'gap', hidden: { side: 'new', start: newLine, end: newLine + count }, header: '' };
    rows.push(Object.assign(gap, { at: oldLine + newLine - 0.25 }));
    hunk = { gap, oldStart: oldLine + count, newStart: newLine + count, label, changes: [] };
  }

  let [oldStart, newStart] = [0, 0];
  for (let index = 0; index <= view.changes.length; index++) {
    const change = view.changes[index];
    const stretch = {
      oldStart,
      newStart,
      oldEnd: change?.oldStart ?? lineCounts.old,
      newEnd: change?.newStart ?? lineCounts.new,
    };
    const length = stretch.newEnd - newStart;
    let done = 0;
    for (const [start, end] of [
      ...shownParts(stretch, wanted, { above: index > 0, below: Boolean(change) }),
      [length, length] as const,
    ]) {
      const label = start === length - CONTEXT_LINES ? (change?.label ?? '') : '';
      if (start > done || (rows.length === 0 && (change || length > 0)))
        pushGap(oldStart + done, newStart + done, start - done, label);
      for (done = Math.max(done, start); done < end; done++)
        rows.push({
          kind: 'line',
          at: oldStart + newStart + 2 * done,
          old: oldStart + done,
          new: newStart + done,
          change: null,
        });
    }
    if (!change) break;
    addToHunk(change);
    pushChange(rows, change, sideBySide);
    [oldStart, newStart] = [change.oldEnd, change.newEnd];
  }
  endHunk(lineCounts.old, lineCounts.new);
  return rows;
}

/** A text's hunks, each note under its line. A note on the file itself, or on another rendition of it, stands at the top. */
export function textRows(layout: TextLayout): PageRow[] {
  const { view, notes, revealed } = layout;
  const placed = notes.filter((note) => note.line > 0 && note.rendition === view.rendition);
  const rows = diffRows(layout, [
    ...revealed,
    ...placed.map(({ side, line }) => ({ side, start: line - 1, end: line })),
  ]);
  if (notes.length === 0) return rows;
  const above = (note: Note) => rows.find((row) => row.kind === 'line' && row[note.side] === note.line - 1)?.at;
  return [...rows, ...noteRows(notes, (note) => (placed.includes(note) ? above(note) : undefined))].toSorted(
    (a, b) => a.at - b.at,
  );
}

export function noteRows(notes: readonly Note[], above?: (note: Note) => number | undefined): PageRow[] {
  return notes.map((note, index) => ({
    kind: 'note',
    note,
    at: (above?.(note) ?? -2) + (index + 1) / (2 * notes.length + 2),
  }));
}

/** Whether a row is the first of a change. */
export function startsChange(row: PageRow): boolean {
  return (
    row.kind === 'line' && row.change !== null && (row.resumes ?? row.at === row.change.oldStart + row.change.newStart)
  );
}
