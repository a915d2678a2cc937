import { type Entry, sameBytes, sha256Of } from '../archive/entry';
import { baseName } from '../archive/names';
import { MAX_WHOLE_FILE_BYTES, MIB } from '../../model/limits';
import type { Side, Sides } from '../../model/report';
import { withoutHashes, withoutVersions } from './path-keys';
import { emptyTables, findSimilar } from './similarity';

export type Paired = Sides<Entry | null>;

export interface Pairing {
  pairs: Paired[];
  /** False when there were too many added and removed files to weigh them all against each other. */
  complete: boolean;
}

// git's thresholds.
const SAME_NAME_SCORE = 0.75;
const RENAME_SCORE = 0.5;
/** The removed files' fingerprints are all in memory at once. */
const MAX_WEIGHED_BYTES = 256 * MIB;

/** The entries that have no partner yet. */
class Unpaired {
  readonly pairs: Paired[] = [];
  readonly old = new Set<Entry>();
  readonly new = new Set<Entry>();

  /** Pairs two entries, unless one is taken or only one is a symbolic link, which git cannot write as a rename. */
  join(before: Entry, after: Entry): void {
    if (!this.old.has(before) || !this.new.has(after)) return;
    if ((before.kind === 'symlink') !== (after.kind === 'symlink')) return;
    this.old.delete(before);
    this.new.delete(after);
    this.pairs.push({ old: before, new: after });
  }

  /** The groups of entries that share a key and have members on both sides. */
  groups(keyOf: (entry: Entry, side: Side) => string | number | null): Sides<Entry[]>[] {
    if (this.old.size === 0 || this.new.size === 0) return [];
    const groups = new Map<string | number | null, Sides<Entry[]>>();
    for (const entry of this.old) {
      const key = keyOf(entry, 'old');
      if (!groups.has(key)) groups.set(key, { old: [], new: [] });
      groups.get(key)!.old.push(entry);
    }
    groups.delete(null);
    for (const entry of this.new) groups.get(keyOf(entry, 'new'))?.new.push(entry);
    return [...groups.values()].filter((group) => group.new.length > 0);
  }

  uniqueBy(keyOf: (entry: Entry, side: Side) => string): [Entry, Entry][] {
    return this.groups(keyOf)
      .filter((group) => group.old.length === 1 && group.new.length === 1)
      .map((group) => [group.old[0]!, group.new[0]!]);
  }
}

function pairIdentical(left: Unpaired): void {
  const sizes = new Set(left.groups((entry) => entry.size).map((group) => group.old[0]!.size));
  for (const nameOf of [baseName, () => '']) {
    for (const group of left.groups((entry) => (sizes.has(entry.size) ? sha256Of(entry) + nameOf(entry.path) : null))) {
      group.new.forEach((entry, index) => {
        const source = group.old[index];
        if (source && sameBytes(source, entry)) left.join(source, entry);
      });
    }
  }
}

function pairSimilar(left: Unpaired): boolean {
  if (left.old.size === 0 || left.new.size === 0) return true;
  const tables = emptyTables();
  const weighable = (entry: Entry) => entry.kind !== 'symlink' && entry.size > 0 && entry.size <= MAX_WHOLE_FILE_BYTES;
  for (const [before, after] of left.uniqueBy((entry) => baseName(entry.path))) {
    if (!weighable(before) || !weighable(after)) continue;
    if (findSimilar([before], [after], SAME_NAME_SCORE, tables).matches.length > 0) left.join(before, after);
  }
  const olds = [...left.old].filter(weighable);
  const news = [...left.new].filter(weighable);
  if (olds.length === 0 || news.length === 0) return true;
  if (olds.reduce((bytes, entry) => bytes + entry.size, 0) > MAX_WEIGHED_BYTES) return false;
  const { matches, complete } = findSimilar(olds, news, RENAME_SCORE, tables);
  const sameName = (match: Sides<Entry>) => Number(baseName(match.old.path) === baseName(match.new.path));
  for (const match of matches.toSorted((a, b) => b.score - a.score || sameName(b) - sameName(a))) {
    left.join(match.old, match.new);
  }
  return complete;
}

/** Pairs entries by path, then by path without versions and hashes, then by content. */
export function pairEntries(entries: Sides<Map<string, Entry>>, versions: Sides<string | null>): Pairing {
  const left = new Unpaired();
  for (const [path, entry] of entries.old) {
    const other = entries.new.get(path);
    if (other) left.pairs.push({ old: entry, new: other });
    else left.old.add(entry);
  }
  for (const [path, entry] of entries.new) if (!entries.old.has(path)) left.new.add(entry);

  const unversioned = (entry: Entry, side: Side) => withoutVersions(entry.path, versions[side]);
  for (const keyOf of [unversioned, (entry: Entry, side: Side) => withoutHashes(unversioned(entry, side))]) {
    for (const [before, after] of left.uniqueBy(keyOf)) left.join(before, after);
  }
  pairIdentical(left);
  const complete = pairSimilar(left);

  for (const entry of left.old) left.pairs.push({ old: entry, new: null });
  for (const entry of left.new) left.pairs.push({ old: null, new: entry });
  return { pairs: left.pairs, complete };
}
