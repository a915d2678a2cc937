// What must not be evicted, as empty files named `FILE.OWNER`, which any process can read without SQLite.
import { rmSync, writeFileSync } from 'node:fs';
import { isRunning } from '../system/temporary';
import { cachePath, namesIn, writing } from './cache';

const ownerOf = (name: string) => name.slice(name.indexOf('.') + 1);
const fileOf = (name: string) => name.slice(0, name.indexOf('.'));

export function addPins(entry: string, files: string[]): void {
  for (const file of files) writing(cachePath('pins', `${file}.${entry}`), (path) => writeFileSync(path, ''));
}

/** Makes `files` all that a history entry keeps. */
export function setPins(entry: string, files: string[]): void {
  addPins(entry, files);
  for (const name of namesIn('pins')) {
    if (ownerOf(name) === entry && !files.includes(fileOf(name))) rmSync(cachePath('pins', name), { force: true });
  }
}

export function pinnedFiles(exceptBy: string[] = []): Set<string> {
  return new Set(
    namesIn('pins')
      .filter((name) => !exceptBy.includes(ownerOf(name)))
      .map(fileOf),
  );
}

const holds = new Map<string, number>();
const holdPath = (file: string) => cachePath('holds', `${file}.${process.pid}`);

/** Keeps a file while this process uses it. Each call needs its `release`. */
export function hold(file: string): void {
  holds.set(file, (holds.get(file) ?? 0) + 1);
  try {
    writing(holdPath(file), (path) => writeFileSync(path, ''));
  } catch {
    // Nothing is evicted from a cache that cannot be written.
  }
}

export function release(file: string): void {
  const left = (holds.get(file) ?? 0) - 1;
  if (left > 0) return void holds.set(file, left);
  holds.delete(file);
  try {
    rmSync(holdPath(file), { force: true });
  } catch {
    // It lapses when this process ends.
  }
}

export function heldFiles(): Set<string> {
  return new Set(namesIn('holds').map(fileOf));
}

/** Removes the holds and partial files of processes that have ended. */
export function sweepLeftovers(): void {
  for (const shelf of ['holds', 'partial'] as const) {
    for (const name of namesIn(shelf)) {
      if (!isRunning(Number(ownerOf(name)))) rmSync(cachePath(shelf, name), { force: true, recursive: true });
    }
  }
}
