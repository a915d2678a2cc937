import type { Sides } from '../../model/report';
import type { Decision, Note, Review, ReviewSubject, ReviewSummary } from '../../model/review';
import { inTransaction } from './database';
import { reviewDatabase } from './review-database';

const sql = (text: string) => reviewDatabase().db.prepare(text);
const BY_KEYS = 'old_key = :old AND new_key = :new';
const keysOf = (keys: Sides<string>) => ({ old: keys.old, new: keys.new });

/** PyPI takes `Foo_Bar` and `foo-bar` for one project. */
function storedName(ecosystem: string | null, name: string | null): string | null {
  return name !== null && ecosystem === 'pypi' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name;
}

function verdictIn(row: Record<string, unknown> | undefined): Review['verdict'] {
  if (!row?.decision) return null;
  return {
    decision: row.decision,
    note: row.verdict_note,
    at: row.decided_at,
    ...(row.unread === 1 && { unread: true }),
  } as Review['verdict'];
}

/** The row of a comparison, made if it has none. */
function idOf({ keys, ecosystem, name, versions }: ReviewSubject): number {
  const row = sql(
    `INSERT INTO reviews (old_key, new_key, ecosystem, name, old_version, new_version) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET ecosystem = coalesce(ecosystem, excluded.ecosystem) RETURNING id`,
  ).get(keys.old, keys.new, ecosystem, storedName(ecosystem, name), versions.old, versions.new);
  return row!.id as number;
}

/** Records which changes a comparison holds, so that its progress follows marks made in any other. */
export function registerFiles(subject: ReviewSubject, marks: readonly string[]): void {
  inTransaction(reviewDatabase().db, () => {
    const id = idOf(subject);
    sql('DELETE FROM review_files WHERE review = ?').run(id);
    const insert = sql('INSERT INTO review_files VALUES (?, ?, ?)');
    marks.forEach((mark, file) => insert.run(id, file, mark));
  });
}

export function setMarks(marks: readonly string[], viewed: boolean): void {
  const change = sql(viewed ? 'INSERT OR IGNORE INTO marks VALUES (?)' : 'DELETE FROM marks WHERE mark = ?');
  inTransaction(reviewDatabase().db, () => marks.forEach((mark) => change.run(mark)));
}

/** The ids of the files that are marked as viewed. */
export function viewedFiles(keys: Sides<string>): number[] {
  return sql(`SELECT file FROM reviews JOIN review_files ON review = id JOIN marks USING (mark) WHERE ${BY_KEYS}`)
    .all(keysOf(keys))
    .map((row) => row.file as number);
}

/** The user's verdict on a comparison, and the reason that is typed for the next one. */
export interface OwnVerdict {
  verdict: Review['verdict'];
  draft: string | null;
}

export function ownVerdict(keys: Sides<string>): OwnVerdict {
  const row = sql(`SELECT * FROM reviews WHERE ${BY_KEYS}`).get(keysOf(keys));
  return { verdict: verdictIn(row), draft: (row?.draft as string | null | undefined) ?? null };
}

/** A verdict gets the reason that is given or typed for it. Without one, only the same decision keeps the last one's. */
export function verdictAfter({ verdict, draft }: OwnVerdict, { decision, note, unread }: Decision): OwnVerdict {
  if (decision === null) return { verdict: null, draft };
  const reason = note ?? draft ?? (verdict?.decision === decision ? verdict.note : '');
  return { verdict: { decision, note: reason, at: new Date().toISOString(), ...(unread && { unread }) }, draft: null };
}

/** The reason of a verdict that is taken back stays, for the dialog to show. */
export function setOwnVerdict(subject: ReviewSubject, { verdict, draft }: OwnVerdict): void {
  sql(
    'UPDATE reviews SET decision = ?, verdict_note = coalesce(?, verdict_note), decided_at = ?, unread = ?, draft = ? WHERE id = ?',
  ).run(
    verdict?.decision ?? null,
    verdict?.note ?? null,
    verdict?.at ?? null,
    verdict?.unread ? 1 : null,
    draft,
    idOf(subject),
  );
}

/** The reason is kept from its first letter, before there is a verdict. */
export function setReason(subject: ReviewSubject, reason: string): void {
  sql('UPDATE reviews SET draft = ? WHERE id = ?').run(reason, idOf(subject));
}

export function setFoldedFiles(subject: ReviewSubject, files: number[]): void {
  sql('UPDATE reviews SET folded_files = ? WHERE id = ?').run(JSON.stringify(files), idOf(subject));
}

export function setViewedEdits(subject: ReviewSubject, edits: string[]): void {
  sql('UPDATE reviews SET viewed_edits = ? WHERE id = ?').run(JSON.stringify(edits), idOf(subject));
}

export function reasonAndEdits(keys: Sides<string>): { reason: string; edits: string[] } {
  const row = sql(`SELECT coalesce(draft, verdict_note) AS reason, viewed_edits FROM reviews WHERE ${BY_KEYS}`).get(
    keysOf(keys),
  );
  return { reason: String(row?.reason ?? ''), edits: JSON.parse(String(row?.viewed_edits ?? '[]')) as string[] };
}

/** A blank text removes the note. */
export function setNote(subject: ReviewSubject, { path, side, line, rendition, text }: Note): void {
  const place = [idOf(subject), path, side, line, rendition ?? ''];
  if (text.trim() !== '') sql('INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?)').run(...place, text);
  else sql('DELETE FROM notes WHERE (review, path, side, line, rendition) = (?, ?, ?, ?, ?)').run(...place);
}

export function notesOf(keys: Sides<string>): Note[] {
  return sql(
    `SELECT path, side, line, nullif(rendition, '') AS rendition, text FROM reviews JOIN notes ON review = id
     WHERE ${BY_KEYS} ORDER BY path, line, side DESC`,
  )
    .all(keysOf(keys))
    .map((row) => ({ ...row }) as unknown as Note);
}

/** Null for a comparison that was never opened or judged. `files` is 0 until it has been opened. */
export function reviewSummary(keys: Sides<string>): ReviewSummary | null {
  const row = sql(
    `SELECT *, (SELECT count(*) FROM review_files WHERE review = id) AS files,
       (SELECT count(*) FROM review_files JOIN marks USING (mark) WHERE review = id) AS viewed,
       (SELECT count(*) FROM notes WHERE review = id) AS notes
     FROM reviews WHERE ${BY_KEYS}`,
  ).get(keysOf(keys));
  if (!row) return null;
  const summary = {
    verdict: verdictIn(row),
    files: Number(row.files),
    viewed: Number(row.viewed),
    notes: Number(row.notes),
  };
  if (row.folded_files === null) return summary;
  const folded = new Set(JSON.parse(row.folded_files as string) as number[]);
  const viewed = viewedFiles(keys).filter((file) => !folded.has(file)).length;
  return { ...summary, toRead: { viewed, files: summary.files - folded.size } };
}

/** The new version of the comparison that was approved last, unless that version has been rejected since. */
export function lastApprovedVersion(ecosystem: string, name: string): string | null {
  const row = sql(
    `SELECT new_version, decision, max(decided_at) AS at FROM reviews
     WHERE ecosystem = ? AND name = ? AND decision IS NOT NULL AND new_version IS NOT NULL
     GROUP BY new_version HAVING decision = 'approved' ORDER BY at DESC`,
  ).get(ecosystem, storedName(ecosystem, name));
  return (row?.new_version as string | undefined) ?? null;
}

/** The latest verdict on the same two versions that was given on other bytes, and the keys of those. */
export function verdictOnOtherFiles({ keys, ecosystem, name, versions }: ReviewSubject) {
  const row = sql(
    `SELECT * FROM reviews WHERE ecosystem = ? AND name = ? AND old_version IS ? AND new_version IS ?
     AND (old_key, new_key) != (?, ?) AND decision IS NOT NULL ORDER BY decided_at DESC`,
  ).get(ecosystem, storedName(ecosystem, name), versions.old, versions.new, keys.old, keys.new);
  return row && { verdict: verdictIn(row)!, keys: { old: row.old_key as string, new: row.new_key as string } };
}
