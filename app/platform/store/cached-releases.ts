// One record for each downloaded file, with what its registry said, so that it can be found without the registry.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { Release } from '../../model/releases';
import { storedAddress } from '../network/address';
import { cachePath, cacheNameFor, namesIn, writeWhole } from './cache';

export interface CachedFile {
  /** As `storedAddress` gives it. */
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

function writeRecord(folder: string, cached: CachedFile): void {
  const release = { ...cached.release, files: cached.release.files.map((file) => ({ ...file, url: '' })) };
  const record = { ...cached, registry: storedAddress(cached.registry), release };
  const path = cachePath('packages', folder, cacheNameFor(record.registry, release.version, record.file));
  const check = cacheNameFor(record);
  if (cacheNameFor(readRecord(path)) !== check) writeWhole(path, JSON.stringify({ record, check }));
}

/** Earlier releases wrote a registry's whole address. Such a record is written anew when it is met. */
function currentRecord(folder: string, name: string): CachedFile | null {
  const record = readRecord(cachePath('packages', folder, name));
  if (!record || record.registry === storedAddress(record.registry)) return record;
  try {
    writeRecord(folder, record);
    rmSync(cachePath('packages', folder, name), { force: true });
  } catch {
    // A cache that cannot be written can still be read.
  }
  return { ...record, registry: storedAddress(record.registry) };
}

export function cachedFilesOf(ecosystem: string, name: string): CachedFile[] {
  const folder = cacheNameFor(ecosystem, name);
  return namesIn('packages', folder).flatMap((record) => currentRecord(folder, record) ?? []);
}

export function recordCachedFile(ecosystem: string, name: string, cached: CachedFile): void {
  writeRecord(cacheNameFor(ecosystem, name), cached);
}

export function forgetEvicted(): void {
  for (const folder of namesIn('packages')) {
    for (const name of namesIn('packages', folder)) {
      if (!currentRecord(folder, name)) rmSync(cachePath('packages', folder, name), { force: true });
    }
  }
}
