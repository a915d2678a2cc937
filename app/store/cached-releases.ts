// One record for each downloaded file, with what its registry said, so that an exact version needs no request.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { Release } from '../model/releases';
import { cachePath, cacheNameFor, namesIn, writeWhole } from './cache';

export interface CachedFile {
  registry: string;
  release: Release;
  file: string;
  sha256: string;
}

/** The record carries its own hash, so that damage cannot pass for a registry's word. */
function readRecord(path: string): CachedFile | null {
  try {
    const { record, check } = JSON.parse(readFileSync(path, 'utf8')) as { record: CachedFile; check: string };
    return check === cacheNameFor(record) && existsSync(cachePath('content', record.sha256)) ? record : null;
  } catch {
    return null;
  }
}

export function cachedFilesOf(ecosystem: string, name: string): CachedFile[] {
  const folder = cacheNameFor(ecosystem, name);
  return namesIn('packages', folder).flatMap((record) => readRecord(cachePath('packages', folder, record)) ?? []);
}

export function recordCachedFile(ecosystem: string, name: string, cached: CachedFile): void {
  const release = { ...cached.release, files: cached.release.files.map((file) => ({ ...file, url: '' })) };
  const record = { ...cached, release };
  const path = cachePath(
    'packages',
    cacheNameFor(ecosystem, name),
    cacheNameFor(record.registry, release.version, record.file),
  );
  const check = cacheNameFor(record);
  if (cacheNameFor(readRecord(path)) !== check) writeWhole(path, JSON.stringify({ record, check }));
}

export function forgetEvicted(): void {
  for (const folder of namesIn('packages')) {
    for (const path of namesIn('packages', folder).map((record) => cachePath('packages', folder, record))) {
      if (!readRecord(path)) rmSync(path, { force: true });
    }
  }
}
