import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { TareError } from '../../model/errors';
import type { HistoryEntry } from '../../model/library';
import { sideLabels } from '../../model/origin-wording';
import { SIDES, type Side, type SideSummary, type Sides, type Totals } from '../../model/report';
import { withShownAddresses } from '../../model/shown-address';
import { cacheNameFor, cachePath } from './cache';
import { type OpenDatabase, openDatabase } from './database';
import { folders } from '../system/folders';
import type { Kept, KeptSide } from './kept-sides';
import { setPins } from './pins';
import { resultName } from './results';
import { storedRow, storedSide } from './stored-addresses';

/** Earlier releases stored addresses with their paths, which may hold tokens. */
function abridgeAddresses(db: DatabaseSync): void {
  const rewrite = <Value>(table: string, column: string, change: (value: Value) => Value) => {
    const put = db.prepare(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`);
    for (const { at, text } of db
      .prepare(
        `SELECT rowid AS at, ${column} AS text FROM ${table} WHERE instr(${column}, '://') OR instr(${column}, '"git ')`,
      )
      .all())
      put.run(JSON.stringify(change(JSON.parse(text as string) as Value)), at!);
  };
  // A stored result repeats the addresses of its sides. That of an earlier release is never shown again.
  for (const row of db.prepare('SELECT old_side, new_side FROM history WHERE upgrades IS NULL').all()) {
    const [before, after] = [row.old_side, row.new_side].map((text) => JSON.parse(text as string) as KeptSide);
    if ([before!, after!].some((side) => storedSide(side).origin?.registry !== side.origin?.registry))
      rmSync(cachePath('results', resultName({ old: before!, new: after! })), { force: true });
  }
  rewrite('history', 'old_side', storedSide);
  rewrite('history', 'new_side', storedSide);
  rewrite('history', 'problems', (problems: string[]) => problems.map(withShownAddresses));
  rewrite('history', 'queue', (queue: { unread: string[] }) => ({
    ...queue,
    unread: queue.unread.map(withShownAddresses),
  }));
  rewrite('queue_rows', 'content', storedRow);
}

const MIGRATIONS = [
  `CREATE TABLE history (
     id TEXT PRIMARY KEY, old_key TEXT NOT NULL, new_key TEXT NOT NULL,
     ecosystem TEXT, name TEXT, old_label TEXT NOT NULL, new_label TEXT NOT NULL,
     old_side TEXT NOT NULL, new_side TEXT NOT NULL,
     files INTEGER NOT NULL, added INTEGER NOT NULL, removed INTEGER NOT NULL,
     opened_at TEXT NOT NULL, selected TEXT,
     pinned INTEGER NOT NULL DEFAULT 0, deleted INTEGER NOT NULL DEFAULT 0)`,
  `ALTER TABLE history ADD COLUMN upgrades INTEGER;
   ALTER TABLE history ADD COLUMN problems TEXT;
   CREATE TABLE queue_rows (
     entry TEXT NOT NULL REFERENCES history ON DELETE CASCADE, id INTEGER NOT NULL, content TEXT NOT NULL,
     PRIMARY KEY (entry, id))`,
  // JSON: a queue's lockfiles and its project.
  'ALTER TABLE history ADD COLUMN queue TEXT',
  abridgeAddresses,
];

const opened = new Map<string, OpenDatabase>();

function history(): OpenDatabase {
  const path = join(folders().data, 'history.db');
  if (!opened.has(path)) {
    opened.set(path, openDatabase(path, MIGRATIONS));
    purgeDeleted();
  }
  return opened.get(path)!;
}

export const historyDatabase = () => history().db;

const sql = (text: string) => historyDatabase().prepare(text);

/** The ids of the entries whose deletion can still be undone. */
export function deletedEntries(): string[] {
  return sql('SELECT id FROM history WHERE deleted')
    .all()
    .map(({ id }) => id as string);
}

/** Ends the chance to undo, and lets the cache evict what those entries kept. */
export function purgeDeleted(): void {
  for (const id of deletedEntries()) {
    setPins(id, []);
    sql('DELETE FROM history WHERE id = ?').run(id);
  }
}

/** Once: that a damaged database was set aside. */
export function takeNotice(): string | null {
  const { notice } = history();
  history().notice = null;
  return notice;
}

/** Adds a comparison, or brings the entry for the same two contents up to date. Returns its id. */
export function recordComparison({ keys, sides }: Kept, summaries: Sides<SideSummary>, totals: Totals): string {
  const id = cacheNameFor(keys.old, keys.new);
  // The same bytes, dropped as files, are still the versions that were published.
  const known = sql(
    "SELECT old_side ->> 'origin' AS old, new_side ->> 'origin' AS new FROM history WHERE id = ? AND NOT deleted",
  ).get(id);
  if (SIDES.some((side) => known?.[side] && !sides[side].origin)) {
    sql('UPDATE history SET opened_at = ? WHERE id = ?').run(new Date().toISOString(), id);
    return id;
  }
  const { name, ...labels } = sideLabels(summaries);
  const fresh = {
    ecosystem: summaries.new.ecosystem ?? summaries.old.ecosystem,
    name,
    old_label: labels.old,
    new_label: labels.new,
    old_side: JSON.stringify(sides.old),
    new_side: JSON.stringify(sides.new),
    files: totals.files,
    added: totals.added,
    removed: totals.removed,
    opened_at: new Date().toISOString(),
    deleted: 0,
  };
  const columns = Object.keys(fresh);
  const upsert = sql(
    `INSERT INTO history (id, old_key, new_key, ${columns.join()})
     VALUES (:id, :old, :new, ${columns.map((column) => `:${column}`).join()})
     ON CONFLICT DO UPDATE SET ${columns.map((column) => `${column} = :${column}`).join()}`,
  );
  // Pins come first: a kill in between then costs some disk, not an entry that cannot be opened.
  setPins(id, [resultName(sides), ...[sides.old, sides.new].flatMap(({ cached }) => cached ?? [])]);
  upsert.run({ id, old: keys.old, new: keys.new, ...fresh });
  return id;
}

function entryOf(row: Record<string, unknown>): HistoryEntry {
  const { id, ecosystem, name, files, added, removed, selected, upgrades } = row;
  const keys = { old: row.old_key, new: row.new_key };
  const labels = { old: row.old_label, new: row.new_label };
  const rest = { totals: { files, added, removed }, openedAt: row.opened_at, pinned: Boolean(row.pinned) };
  return { id, keys, ecosystem, name, labels, selected, upgrades, ...rest } as HistoryEntry;
}

/** Entries that hold every word of `search`, which may be a row's title or a spec such as `npm:a@1.0`: the pinned ones, then the latest. */
export function listHistory(search: string, limit: number): { entries: HistoryEntry[]; total: number } {
  const rows = sql(
    `SELECT id, old_key, new_key, ecosystem, name, old_label, new_label, files, added, removed, opened_at, selected,
       pinned, upgrades, count(*) OVER () AS total
     FROM history WHERE NOT deleted AND NOT EXISTS (
       SELECT 1 FROM json_each(?) WHERE NOT instr(lower(concat_ws(' ', ecosystem, name, old_label, new_label,
         old_side ->> 'label', new_side ->> 'label')), lower(value)))
     ORDER BY pinned DESC, opened_at DESC LIMIT ?`,
  ).all(JSON.stringify(search.split(/[\s→·:@]|->|==/).filter(Boolean)), limit);
  return { entries: rows.map(entryOf), total: Number(rows[0]?.total ?? 0) };
}

/** Takes an entry's id, or `ID/ROW` for a row of a queue. */
export function keptSideOf(id: string, side: Side): KeptSide {
  const [entry = '', queueRow] = id.split('/');
  const row = queueRow
    ? sql(
        `SELECT content ->> '$.sides.old' AS old, content ->> '$.sides.new' AS new FROM queue_rows
         WHERE entry = ? AND id = ?`,
      ).get(entry, Number(queueRow))
    : sql('SELECT old_side AS old, new_side AS new FROM history WHERE id = ? AND upgrades IS NULL').get(entry);
  if (!row?.[side]) throw new TareError('That comparison is no longer in the history.');
  return JSON.parse(row[side] as string) as KeptSide;
}

/** The names of the two files that have these keys, if the history has their comparison. */
export function filesWithKeys(keys: Sides<string>): string[] | null {
  const nameIn = (side: string) => `coalesce(${side} ->> '$.origin.file', ${side} ->> 'label')`;
  const row = sql(`SELECT ${nameIn('old_side')} AS old, ${nameIn('new_side')} AS new FROM history WHERE id = ?`).get(
    cacheNameFor(keys.old, keys.new),
  );
  return row ? [row.old as string, row.new as string] : null;
}

export function updateEntry(id: string, column: 'pinned' | 'deleted' | 'selected', value: boolean | string): void {
  sql(`UPDATE history SET ${column} = ? WHERE id = ?`).run(typeof value === 'string' ? value : Number(value), id);
}
