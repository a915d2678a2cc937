import { rmSync, statSync } from 'node:fs';
import type { Artifact } from '../../model/artifact';
import { MIB } from '../../model/limits';
import { cachePath, namesIn } from './cache';
import { forgetEvicted } from './cached-releases';
import { folders } from '../system/folders';
import { heldFiles, pinnedFiles, release, sweepLeftovers } from './pins';
import { readSettings } from './settings-file';

function cachedFiles() {
  return (['content', 'results'] as const).flatMap((shelf) =>
    namesIn(shelf).flatMap((name) => {
      const stats = statSync(cachePath(shelf, name), { throwIfNoEntry: false });
      return stats ? [{ name, path: cachePath(shelf, name), size: stats.size, usedAt: stats.atimeMs }] : [];
    }),
  );
}

const sizeOf = (files: { size: number }[]) => files.reduce((bytes, file) => bytes + file.size, 0);

/** What only `deletedEntries` pin is not needed: clearing the cache removes it. */
export function cacheUsage(deletedEntries: string[] = []): { bytes: number; pinnedBytes: number } {
  const [files, pinned] = [cachedFiles(), pinnedFiles(deletedEntries)];
  return { bytes: sizeOf(files), pinnedBytes: sizeOf(files.filter(({ name }) => pinned.has(name))) };
}

/** Evicts the least recently used files until the cache fits. What history or a running process needs stays. */
export function trimCache(limitBytes = readSettings(folders().settingsFile).cacheLimitMegabytes * MIB): void {
  sweepLeftovers();
  const files = cachedFiles().toSorted((a, b) => a.usedAt - b.usedAt);
  let excess = sizeOf(files) - limitBytes;
  if (excess <= 0) return;
  const pinned = pinnedFiles();
  for (const { name, path, size } of files) {
    if (excess <= 0) break;
    // Asked afresh for each file: another process holds a file first, and may then pin it and let go.
    if (pinned.has(name) || heldFiles().has(name) || pinnedFiles().has(name)) continue;
    rmSync(path, { force: true });
    excess -= size;
  }
  forgetEvicted();
}

/** Says that resolved artifacts are no longer in use, and brings the cache back under its limit. */
export function releaseArtifacts(artifacts: (Artifact | undefined)[]): void {
  const cached = artifacts.flatMap((artifact) => artifact?.cached ?? []);
  cached.forEach(release);
  try {
    if (cached.length > 0) trimCache();
  } catch {
    // A comparison that was made does not fail over housekeeping. The next one tries again.
  }
}
