// The lines of the queue's list: each group's heading, and the rows that show.
import { type QueueGroup, inGroups, isPressing, withFamilies } from '../../app/model/queue-order';
import type { QueueRow } from '../../app/model/upgrades';
import { type QueueFilter, isFiltering, passes } from './filter';

/** A larger group starts closed. */
const MAX_OPEN_ROWS = 8;

/** A row's id, or a group's key. */
export type LineId = number | string;

export interface ListView {
  filter: QueueFilter;
  /** By key, the groups that the user has opened or closed. */
  opened: Record<string, boolean>;
  selected: LineId | null;
}

export type ListLine =
  | { id: string; group: QueueGroup<QueueRow>; isOpen: boolean; row?: undefined }
  | { id: number; group: QueueGroup<QueueRow>; row: QueueRow };

export interface QueueListing {
  lines: ListLine[];
  /** Those that pass the filter, in closed groups too. */
  rows: QueueRow[];
}

/** The selected row always shows. So does a pressing one in a closed group. */
export function queueListing(all: readonly QueueRow[], { filter, opened, selected }: ListView): QueueListing {
  const passing = all.filter((row) => row.id === selected || passes(row, filter));
  const apart = new Set(withFamilies(passing).shown);
  const groups = inGroups(passing.filter((row) => row.id === selected || apart.has(row)));
  const lines = groups.flatMap((group): ListLine[] => {
    const { key, rows } = group;
    const isOpen = opened[key] ?? (rows.length <= MAX_OPEN_ROWS || (isFiltering(filter) && groups.length === 1));
    if (rows.length === 1) return [{ id: rows[0]!.id, group, row: rows[0]! }];
    const shown = rows.filter((row) => isOpen || isPressing(row) || row.id === selected);
    return [{ id: key, group, isOpen }, ...shown.map((row) => ({ id: row.id, group, row }))];
  });
  return { lines, rows: groups.flatMap(({ rows }) => rows) };
}

export const rowsOfLine = (line: ListLine) => (line.row ? [line.row] : line.group.rows);

/** Where a verdict on `decided` leads from the line at `at`. It passes over an open group's heading, to its first row. */
export function lineAfterVerdict(lines: ListLine[], at: number, decided: readonly QueueRow[]): ListLine | undefined {
  const ids = new Set(decided.map(({ id }) => id));
  const isNext = (line: ListLine) => (line.row ?? !line.isOpen) && rowsOfLine(line).some(({ id }) => !ids.has(id));
  return lines.slice(at + 1).find(isNext);
}
