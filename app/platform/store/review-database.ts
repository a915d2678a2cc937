import { join } from 'node:path';
import { type OpenDatabase, openDatabase } from './database';
import { folders } from '../system/folders';

const MIGRATIONS = [
  `CREATE TABLE reviews (
     id INTEGER PRIMARY KEY, old_key TEXT NOT NULL, new_key TEXT NOT NULL,
     ecosystem TEXT, name TEXT, old_version TEXT, new_version TEXT,
     decision TEXT, verdict_note TEXT, decided_at TEXT,
     UNIQUE (old_key, new_key));
   CREATE INDEX reviews_by_package ON reviews (ecosystem, name);
   CREATE TABLE review_files (
     review INTEGER NOT NULL REFERENCES reviews, file INTEGER NOT NULL, mark TEXT NOT NULL,
     PRIMARY KEY (review, file)) WITHOUT ROWID;
   CREATE TABLE marks (mark TEXT PRIMARY KEY) WITHOUT ROWID;
   CREATE TABLE notes (
     review INTEGER NOT NULL REFERENCES reviews, path TEXT NOT NULL, side TEXT NOT NULL, line INTEGER NOT NULL,
     rendition TEXT NOT NULL, text TEXT NOT NULL,
     PRIMARY KEY (review, path, rendition, line, side)) WITHOUT ROWID`,
  // Two JSON lists: the ids of the files with nothing to read, and the repeated edits that are ticked.
  `ALTER TABLE reviews ADD COLUMN folded_files TEXT;
   ALTER TABLE reviews ADD COLUMN viewed_edits TEXT`,
  // A reason that is typed for the next verdict is kept apart from that of the last one.
  `ALTER TABLE reviews ADD COLUMN draft TEXT;
   UPDATE reviews SET draft = nullif(verdict_note, '') WHERE decision IS NULL`,
  'ALTER TABLE reviews ADD COLUMN unread INTEGER',
];

let announce = (_notice: string) => {};

/** Any reader of a verdict may be the first to open the file, so the news of a damaged one does not go by any of them. */
export function onReviewsSetAside(listener: (notice: string) => void): void {
  announce = listener;
}

const opened = new Map<string, OpenDatabase>();

/** Reviews have a file of their own, so that clearing the history or the cache costs none of them. */
export function reviewDatabase(): OpenDatabase {
  const path = join(folders().data, 'review.db');
  if (!opened.has(path)) {
    const database = openDatabase(path, MIGRATIONS);
    opened.set(path, database);
    if (database.notice) announce(database.notice);
  }
  return opened.get(path)!;
}
