import { accessSync, constants, existsSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { TareError, causeOf } from '../../model/errors';
import { makeFolder } from '../system/folders';

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

export interface OpenDatabase {
  db: DatabaseSync;
  /** For the user, when a damaged file was set aside to start a new one. */
  notice: string | null;
}

class Damaged extends Error {}

function isDamage(error: unknown): boolean {
  const code = ((error as { errcode?: number }).errcode ?? 0) & 0xff;
  return error instanceof Damaged || code === SQLITE_CORRUPT || code === SQLITE_NOTADB;
}

export function inTransaction<T>(db: DatabaseSync, work: () => T): T {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

/** What a migration removed, and what was deleted before it, would otherwise stay in the file's free space. */
function dropLeftovers(db: DatabaseSync): void {
  try {
    db.exec('VACUUM');
  } catch {
    // It needs room for a second copy. The database is whole without it.
  }
}

/** SQL, or a function for what SQL cannot say. */
type Migration = string | ((db: DatabaseSync) => void);

function openAndMigrate(path: string, migrations: readonly Migration[]): DatabaseSync {
  const db = new DatabaseSync(path, { timeout: 5000 });
  try {
    const version = db.prepare('PRAGMA user_version').get()!.user_version as number;
    if (version > migrations.length) {
      throw new TareError(
        `${path} was written by a newer release of Tare, and is left untouched. Update Tare to use it.`,
      );
    }
    if (db.prepare('PRAGMA quick_check(1)').get()!.quick_check !== 'ok') throw new Damaged();
    migrations.slice(version).forEach((migration, index) => {
      inTransaction(db, () => {
        if (typeof migration === 'string') db.exec(migration);
        else migration(db);
        db.exec(`PRAGMA user_version = ${version + index + 1}`);
      });
    });
    if (version > 0 && version < migrations.length) dropLeftovers(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/**
 * Opens a SQLite file and brings it up to date: migration n takes it from version n to n + 1.
 * Never edit a migration that has been released. Node 20 has no SQLite, so the command line must not load this.
 */
export function openDatabase(path: string, migrations: readonly Migration[]): OpenDatabase {
  try {
    makeFolder(dirname(path));
    // SQLite would only say that it cannot open the file.
    if (!existsSync(path)) accessSync(dirname(path), constants.W_OK);
    return { db: openAndMigrate(path, migrations), notice: null };
  } catch (error) {
    if (error instanceof TareError) throw error;
    if (!isDamage(error)) throw new TareError(`${path} could not be opened: ${causeOf(error)}.`);
  }
  const aside = `${path}.damaged-${Date.now()}`;
  for (const suffix of ['', '-journal']) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  return {
    db: openAndMigrate(path, migrations),
    notice: `${path} was damaged. It is kept as ${aside}, and a new one was started.`,
  };
}
