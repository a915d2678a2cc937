import type { Origin } from './artifact';

export type Side = 'old' | 'new';
export type Sides<T> = Record<Side, T>;
export const SIDES = ['old', 'new'] as const;

export function bySide<T, U>(sides: Sides<T>, convert: (value: T, side: Side) => U): Sides<U> {
  return { old: convert(sides.old, 'old'), new: convert(sides.new, 'new') };
}

export type EntryKind = 'file' | 'symlink' | 'hardlink';
export type Mode = '100644' | '100755' | '120000';
export type Status = 'added' | 'removed' | 'changed' | 'renamed';

/** What a package's own manifest says that it is. */
export interface Identity {
  ecosystem: string | null;
  name: string | null;
  version: string | null;
}

export type OddityKind =
  | 'duplicate'
  | 'outside-root'
  | 'absolute'
  | 'clash'
  | 'special'
  | 'link'
  | 'header-mismatch'
  | 'extra-data'
  | 'no-end-marker';

/** Something in an archive that an ordinary packing tool does not write. */
export interface Oddity {
  kind: OddityKind;
  /** Null when it concerns the whole archive. */
  path: string | null;
  message: string;
  /** Two installers could put different files on disk because of it. */
  ambiguous: boolean;
}

export interface SideSummary extends Identity {
  /** The name of the file or folder. */
  label: string;
  entries: number;
  unpackedBytes: number;
  oddities: Oddity[];
  /** What was left out or read in a special way. */
  notes: string[];
  /** Null unless it came from a registry. */
  origin: Omit<Origin, 'manifest'> | null;
  /** Why it may not be comparable with the other side. It is among the notes too. */
  warning: string | null;
}

export interface Counts {
  added: number;
  removed: number;
  binary: boolean;
}

/** Two paired entries, without their contents. Every field of a missing side is null. */
export interface FilePair {
  status: Status | 'unchanged';
  oldPath: string | null;
  newPath: string | null;
  oldKind: EntryKind | null;
  newKind: EntryKind | null;
  oldMode: Mode | null;
  newMode: Mode | null;
  oldSize: number | null;
  newSize: number | null;
}

export interface Totals {
  files: number;
  added: number;
  removed: number;
}

/** A result that is coarser than usual, or a check that was not made. */
export interface Degraded {
  path: string | null;
  stage: string;
  reason: string;
  /** Without one, it leaves its check partial. With `done`, it is coarser but leaves nothing out. */
  status?: 'failed' | 'not-offered' | 'done';
}

/** The path that a file is listed under. */
export function pathOf(file: Pick<FilePair, 'oldPath' | 'newPath'>): string {
  return file.newPath ?? file.oldPath ?? '';
}
