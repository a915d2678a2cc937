import { posix } from 'node:path';
import { type Entry, bytesOf } from '../../core/archive/entry';

/** A class file of Java 8 has version 52, and each later release adds one. */
const RELEASE_OFFSET = 44;
const MAGIC = 0xcafebabe;
/** An older Java never loads these. */
const FOR_LATER_JAVA = /^META-INF\/|(?:^|\/)(?:module|package)-info\.class$/;

/**
 * The release of Java that a jar's classes need, with a class that needs it. Libraries that are shaded into the jar are
 * often older, so the highest counts. The classes of one package are compiled together, and the first stands for all.
 */
export function javaReleaseOf(entries: Map<string, Entry>): { path: string; release: number } | undefined {
  const seen = new Set<string>();
  let highest: ReturnType<typeof javaReleaseOf>;
  for (const [path, entry] of entries) {
    if (!path.endsWith('.class') || FOR_LATER_JAVA.test(path) || seen.has(posix.dirname(path))) continue;
    const bytes = bytesOf(entry);
    if (bytes.length < 8 || bytes.readUInt32BE(0) !== MAGIC) continue;
    seen.add(posix.dirname(path));
    const release = bytes.readUInt16BE(6) - RELEASE_OFFSET;
    if (release > (highest?.release ?? 0)) highest = { path, release };
  }
  return highest;
}
