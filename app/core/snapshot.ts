import { statSync } from 'node:fs';
import { type Span, chunksOf, releaseStore, wholeOf } from './archive/byte-store';
import { type Archive, digestOf, modeOf, sha256Of } from './archive/entry';
import { openFile } from './archive/file';
import { readFolder } from './archive/folder';
import { readArchive } from './archive/open';
import { ECOSYSTEMS } from '../ecosystems';
import type { Ecosystem } from '../ecosystems/ecosystem';
import { sharedRoot, withoutRoot } from '../ecosystems/roots';
import type { Artifact, Origin } from '../model/artifact';
import { TareError, naming } from '../model/errors';
import type { OnProgress } from '../model/progress';
import type { Identity, SideSummary } from '../model/report';
import { oncePer } from '../model/once';
import { originNotes } from '../model/origin-wording';
import { unpackFolder } from './archive/packed-folder';
import { type Placed, placeEntries } from './placement';

/** One version of a package: its entries by path. */
export interface Snapshot extends Placed {
  artifact: Artifact;
  identity: Identity;
  archive: Archive;
  /** The archive's own bytes; null for a folder. */
  file: Span | null;
  /** A folder's entries as they were read, before any ecosystem's rules. */
  folder?: Archive;
  /** The folder that was taken off a plain archive, only because it held everything. */
  guessedRoot: string;
}

export function closeArchive(archive: Archive): void {
  archive.stores.forEach(releaseStore);
}

/** An archive can pass for two kinds of package. Its registry, or else its name, settles which is asked first. */
function candidatesFor({ origin, label }: Artifact): Ecosystem[] {
  const expected = origin?.ecosystem ?? ECOSYSTEMS.find(({ archiveName }) => archiveName?.test(label))?.id;
  return ECOSYSTEMS.toSorted((a, b) => Number(b.id === expected) - Number(a.id === expected));
}

async function recognise(archive: Archive, artifact: Artifact): Promise<Omit<Snapshot, 'artifact' | 'file'>> {
  for (const ecosystem of candidatesFor(artifact)) {
    const layout = await ecosystem.recognise(archive);
    if (!layout) continue;
    const { name, version } = (layout.mayBeAnothers && artifact.origin) || layout;
    const identity = {
      ecosystem: ecosystem.id,
      name: name ?? artifact.origin?.name ?? null,
      version: version ?? artifact.origin?.version ?? null,
    };
    const listed = layout.archive ?? archive;
    return { identity, archive: listed, guessedRoot: '', ...placeEntries(listed, layout.place) };
  }
  const guessedRoot = sharedRoot(archive);
  const identity = { ecosystem: null, name: null, version: null };
  return { identity, archive, guessedRoot, ...placeEntries(archive, withoutRoot(guessedRoot)) };
}

export async function snapshotOfFolder(artifact: Artifact, folder: Archive): Promise<Snapshot> {
  return { artifact, file: null, folder, ...(await recognise(folder, artifact)) };
}

async function read(artifact: Artifact, onProgress?: OnProgress): Promise<Snapshot> {
  if (artifact.form === 'nothing') {
    return snapshotOfFolder(artifact, { format: 'folder', entries: [], oddities: [], notes: [], stores: [] });
  }
  if (artifact.form === 'packed-folder') return snapshotOfFolder(artifact, unpackFolder(artifact.path));
  const stats = statSync(artifact.path);
  if (stats.isDirectory()) return snapshotOfFolder(artifact, readFolder(artifact.path));
  if (!stats.isFile()) throw new TareError('it is neither a file nor a folder');
  const store = openFile(artifact.path);
  let archive: Archive | undefined;
  try {
    const report = (done: number) =>
      onProgress?.({ label: `Reading ${artifact.label}`, unit: 'bytes', done, total: store.size });
    report(0);
    archive = await readArchive(wholeOf(store), report);
    archive.stores.push(store);
    report(store.size);
    return { artifact, file: wholeOf(store), ...(await recognise(archive, artifact)) };
  } catch (error) {
    releaseStore(store);
    if (archive) closeArchive(archive);
    throw error;
  }
}

/** Release the result with `closeArchive(snapshot.archive)`. */
export async function readSnapshot(artifact: Artifact, onProgress?: OnProgress): Promise<Snapshot> {
  const snapshot = await naming(artifact.label, () => read(artifact, onProgress));
  const { origin, warning } = artifact;
  const notes = [...(warning ? [warning] : []), ...(origin ? originNotes(origin) : []), ...snapshot.archive.notes];
  return { ...snapshot, archive: { ...snapshot.archive, notes } };
}

/** A folder that holds only an unpacked archive, such as `package/`, is read from inside that when the other side is laid out so. */
export async function enterOnlyFolder(snapshot: Snapshot, other: Snapshot): Promise<Snapshot> {
  const { folder, artifact, identity, entries } = snapshot;
  const root = folder && identity.ecosystem === null ? sharedRoot({ ...folder, format: 'tar' }) : '';
  if (!folder || root === '') return snapshot;
  const shared = (from: number) => [...entries.keys()].filter((path) => other.entries.has(path.slice(from))).length;
  if (shared(root.length) <= shared(0)) return snapshot;
  const inside = folder.entries.map((entry) => ({ ...entry, path: entry.path.slice(root.length) }));
  return { ...snapshot, ...(await recognise({ ...folder, entries: inside }, artifact)) };
}

/** Puts a guessed root back when the other side shows it to be an ordinary folder. */
export function alignRoot(snapshot: Snapshot, other: Snapshot): Snapshot {
  const root = snapshot.guessedRoot;
  if (root === '' || other.guessedRoot !== '') return snapshot;
  const shared = (prefix: string) =>
    [...snapshot.entries.keys()].filter((path) => other.entries.has(prefix + path)).length;
  const hasFolder = [...other.entries.keys()].some((path) => path.startsWith(root));
  if (!hasFolder || shared('') > shared(root)) return snapshot;
  return { ...snapshot, guessedRoot: '', ...placeEntries(snapshot.archive, (name) => name) };
}

export const sha256OfSnapshot = oncePer((snapshot: Snapshot) => snapshot.file && digestOf(chunksOf(snapshot.file)));

/** Names a side by its content: the archive's SHA-256, or for a folder one over its paths, modes and files. */
export function keyOfSnapshot(snapshot: Snapshot): string {
  const rows = () =>
    [...snapshot.entries.values()].map((entry) => JSON.stringify([entry.path, modeOf(entry), sha256Of(entry)]));
  return sha256OfSnapshot(snapshot) ?? digestOf([Buffer.from(rows().toSorted().join())]);
}

export function summarise(snapshot: Snapshot): SideSummary {
  let unpackedBytes = 0;
  for (const entry of snapshot.entries.values()) unpackedBytes += entry.size;
  const { identity, artifact, entries, oddities, archive } = snapshot;
  const withoutManifest = ({ manifest, ...origin }: Origin) => origin;
  return {
    ...identity,
    ...(artifact.isCommit && { version: null }),
    label: artifact.label,
    entries: entries.size,
    unpackedBytes,
    oddities,
    notes: archive.notes,
    origin: artifact.origin ? withoutManifest(artifact.origin) : null,
    warning: artifact.warning ?? null,
  };
}
