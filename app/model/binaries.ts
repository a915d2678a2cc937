import type { Sides } from './report';
import { formatCount, plural } from './wording';

export type ProgramFormat = 'ELF' | 'Mach-O' | 'PE' | 'WebAssembly';

/** What came to a set and what left it. The lists may be cut short; the counts never are. */
export interface SetChange {
  added: string[];
  removed: string[];
  addedCount: number;
  removedCount: number;
}

/** A version that a binary's strings state. Each side has the versions that the other lacks. */
export interface EmbeddedVersion extends Sides<string[]> {
  name: string;
}

/** What can be told of a new or changed binary file without reading its code. */
export interface BinaryChange {
  path: string;
  /** Null for anything but a program or a library. */
  format: ProgramFormat | null;
  versions: EmbeddedVersion[];
  /** The libraries that it is linked with. Null, like `imports`, where they were not read. */
  libraries: SetChange | null;
  /** The functions and data that it takes from them. */
  imports: SetChange | null;
  /** The most telling first: addresses, paths and commands, then sentences. */
  strings: SetChange;
  /** What could not be read. */
  problems: string[];
}

export function embeddedVersionText({ name, old: before, new: after }: EmbeddedVersion): string {
  if (before.length === 0) return `${name} ${after.join(', ')} is new`;
  return after.length === 0
    ? `${name} ${before.join(', ')} is gone`
    : `${name} ${before.join(', ')} → ${after.join(', ')}`;
}

/** One labelled list of a binary's summary. `more` counts the items that are not in it. */
export interface BinaryFact {
  label: string;
  items: string[];
  more: number;
}

/** A binary's versions, libraries and imports, with up to `most` items each. */
export function binaryFacts({ versions, libraries, imports }: BinaryChange, most: number): BinaryFact[] {
  const fact = (label: string, items: string[] = [], count = items.length) =>
    count > 0 ? [{ label, items: items.slice(0, most), more: count - Math.min(most, items.length) }] : [];
  return [
    ...fact('Versions', versions.map(embeddedVersionText)),
    ...fact('Now links', libraries?.added, libraries?.addedCount),
    ...fact('No longer links', libraries?.removed, libraries?.removedCount),
    ...fact('New imports', imports?.added, imports?.addedCount),
    ...fact('Imports gone', imports?.removed, imports?.removedCount),
  ];
}

/** How many strings came and went, and that the links are the same where they are. */
export function binarySentence({ strings, libraries, imports }: BinaryChange): string {
  const isSame = (set: SetChange | null) => set !== null && set.addedCount + set.removedCount === 0;
  const counts = isSame(strings)
    ? 'No string came or went.'
    : `${plural(strings.addedCount, 'string')} came and ${formatCount(strings.removedCount)} went.`;
  return isSame(libraries) && isSame(imports) ? `${counts} No linked library or import came or went.` : counts;
}
