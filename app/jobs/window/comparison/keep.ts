import { chunksOf } from '../../../core/archive/byte-store';
import { breathe } from '../../../core/pacing';
import { type Snapshot, keyOfSnapshot } from '../../../core/snapshot';
import type { Sides } from '../../../model/report';
import { putContent } from '../../../platform/store/cache';
import { type Kept, type KeptSide, keptSide } from '../../../platform/store/kept-sides';
import { packFolder } from '../../../core/archive/packed-folder';
import { hold } from '../../../platform/store/pins';

async function* paced(chunks: Iterable<Buffer>): AsyncGenerator<Buffer> {
  for (const chunk of chunks) {
    await breathe();
    yield chunk;
  }
}

/** Copies the bytes that were compared, whatever has become of the original since. */
async function keepSide({ artifact, file, folder }: Snapshot): Promise<KeptSide> {
  if (artifact.cached || artifact.form) return keptSide(artifact);
  const cached = await putContent(paced(file ? chunksOf(file) : packFolder(folder!)), (_, sha256) => hold(sha256));
  return { ...keptSide(artifact), cached, ...(folder && { form: 'packed-folder' }) };
}

/** The copies are held until the main process has pinned and released them. */
export async function keepSides(comparison: Sides<Snapshot>): Promise<Kept> {
  const sides = { old: await keepSide(comparison.old), new: await keepSide(comparison.new) };
  return { sides, keys: { old: keyOfSnapshot(comparison.old), new: keyOfSnapshot(comparison.new) } };
}
