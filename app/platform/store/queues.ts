// A queue is an entry of the history, and has its rows in a table of their own.
import { ADVISORIES_NOT_ASKED, withAdvisories } from '../../model/advisories';
import { withImpact } from '../../model/checks';
import { TareError } from '../../model/errors';
import type { QueueTitle } from '../../model/upgrades';
import type { QueuePlan, PlannedUpgrade } from './planned-upgrade';
import { cacheNameFor } from './cache';
import { inTransaction } from './database';
import { historyDatabase } from './history';
import { addPins } from './pins';
import { storedRow } from './stored-addresses';

const sql = (text: string) => historyDatabase().prepare(text);

export interface Queue extends QueuePlan {
  title: QueueTitle;
}

function putRows(entry: string, rows: PlannedUpgrade[], ids: Iterable<number>): void {
  const put = sql('INSERT OR REPLACE INTO queue_rows VALUES (?, ?, ?)');
  // Nothing about the user's own code is stored, and no advisory.
  for (const id of ids) {
    const own = withAdvisories(rows[id]!.upgrade, ADVISORIES_NOT_ASKED);
    const upgrade = { ...own, project: null, checks: withImpact(own.checks, null) };
    put.run(entry, id, JSON.stringify(storedRow({ ...rows[id]!, upgrade })));
  }
  const sum = (key: 'files' | 'added' | 'removed') =>
    rows.reduce((total, { upgrade }) => total + (upgrade.totals?.[key] ?? 0), 0);
  sql('UPDATE history SET files = ?, added = ?, removed = ? WHERE id = ?').run(
    sum('files'),
    sum('added'),
    sum('removed'),
    entry,
  );
}

/** Adds a queue whose rows are still to be compared, or starts the same one afresh. Returns its id. */
export function recordQueue({ title, rows, problems, lockfiles, unread, project }: Queue): string {
  const id = cacheNameFor(
    'queue',
    title,
    rows.map(({ keys }) => keys),
    ...(project ? [project.folder] : []),
  );
  const ecosystems = [...new Set(rows.map(({ upgrade }) => upgrade.ecosystem))].join(', ');
  inTransaction(historyDatabase(), () => {
    sql(
      `INSERT INTO history (id, old_key, new_key, ecosystem, name, old_label, new_label, old_side, new_side,
         files, added, removed, opened_at, upgrades, problems, queue)
       VALUES (?, '', '', ?, ?, ?, ?, '{}', '{}', 0, 0, 0, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET opened_at = excluded.opened_at, problems = excluded.problems, queue = excluded.queue,
         deleted = 0`,
    ).run(
      id,
      ecosystems,
      title.name,
      title.old,
      title.new,
      new Date().toISOString(),
      rows.length,
      JSON.stringify(problems),
      JSON.stringify({ lockfiles, unread, project }),
    );
    putRows(id, rows, rows.keys());
  });
  return id;
}

/** Stores the rows with these ids, and pins their files. */
export function saveRows(entry: string, rows: PlannedUpgrade[], ids: number[]): void {
  const sides = ids.flatMap((id) => Object.values(rows[id]!.sides ?? {}));
  addPins(
    entry,
    sides.flatMap(({ cached }) => cached ?? []),
  );
  inTransaction(historyDatabase(), () => putRows(entry, rows, ids));
}

/** A row from an earlier release lacks the fields that came since. */
function rowIn(content: string): PlannedUpgrade {
  const row = JSON.parse(content) as PlannedUpgrade;
  const later = {
    dev: null,
    via: null,
    lockfiles: [row.upgrade.lockfile],
    published: null,
    review: null,
    exempt: false,
    comparedWith: null,
    family: null,
    checks: [],
    newlyLoaded: [],
    advisories: null,
    project: null,
  };
  return { ...row, upgrade: { ...later, ...row.upgrade } };
}

export function reopenQueue(entry: string): Queue {
  const found = sql('UPDATE history SET opened_at = ? WHERE id = ? AND upgrades IS NOT NULL RETURNING *').get(
    new Date().toISOString(),
    entry,
  );
  if (!found) throw new TareError('That queue is no longer in the history.');
  const rows = sql('SELECT content FROM queue_rows WHERE entry = ? ORDER BY id').all(entry);
  return {
    title: { name: found.name, old: found.old_label, new: found.new_label } as QueueTitle,
    rows: rows.map(({ content }) => rowIn(content as string)),
    ...(JSON.parse(String(found.queue ?? '{"lockfiles":null,"unread":[]}')) as Pick<Queue, 'lockfiles' | 'unread'>),
    problems: JSON.parse(found.problems as string) as string[],
  };
}
