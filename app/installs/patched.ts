// A package as it is installed with the project's patch. The patch is applied in memory, and the result kept in the cache.
import { Readable } from 'node:stream';
import { applyPatch, parsePatch } from 'diff';
import { spanOfBytes } from '../core/archive/byte-store';
import { type Entry, bytesOf } from '../core/archive/entry';
import { packFolder } from '../core/archive/packed-folder';
import { closeArchive, readSnapshot } from '../core/snapshot';
import type { Artifact } from '../model/artifact';
import { TareError, causeOf } from '../model/errors';
import { cachePath, putContent } from '../platform/store/cache';
import { hold } from '../platform/store/pins';

const pathIn = (name: string | undefined) =>
  name === undefined || name === '/dev/null' ? null : name.replace(/^[ab]\//, '');

function applyTo(entries: Map<string, Entry>, patch: string): void {
  for (const change of parsePatch(patch)) {
    const [from, to] = [pathIn(change.oldFileName), pathIn(change.newFileName)];
    const before = from === null ? undefined : entries.get(from);
    const text = applyPatch(before ? bytesOf(before).toString() : '', change);
    if (text === false) throw new TareError(`it does not fit ${from}`);
    if (from !== null) entries.delete(from);
    if (to === null) continue;
    const bytes = before && change.hunks.length === 0 ? bytesOf(before) : Buffer.from(text);
    const executable = before?.executable ?? false;
    entries.set(to, {
      path: to,
      kind: 'file',
      executable,
      size: bytes.length,
      span: spanOfBytes(bytes),
      deflated: null,
    });
  }
}

/** The result is held in the cache. */
export async function patchedArtifact(artifact: Artifact, patch: { path: string; text: string }): Promise<Artifact> {
  const { archive, entries: published } = await readSnapshot(artifact);
  try {
    const entries = new Map([...published].map(([path, entry]) => [path, { ...entry, path }]));
    try {
      applyTo(entries, patch.text);
    } catch (error) {
      throw new TareError(
        `its patch ${patch.path} could not be applied: ${error instanceof TareError ? causeOf(error) : 'it is not a unified diff'}`,
      );
    }
    const chunks = Readable.from(packFolder({ ...archive, notes: [], entries: [...entries.values()] }));
    const cached = await putContent(chunks, (_, sha256) => hold(sha256));
    const label = `${artifact.label}, patched`;
    return { ...artifact, path: cachePath('content', cached), label, form: 'packed-folder', cached };
  } finally {
    closeArchive(archive);
  }
}
