// Sources do not say which runtime their build needs, so that is read from the built file of the same release.
import { closeArchive, readSnapshot } from '../core/snapshot';
import { ecosystemOf } from '../ecosystems';
import type { Artifact } from '../model/artifact';

export async function runtimeOf(built: Artifact): Promise<string | undefined> {
  const { archive, entries } = await readSnapshot(built);
  try {
    const { manifest, runtime } = ecosystemOf(built.origin!.ecosystem)!;
    return (await manifest!(entries)).fields.get(runtime!.field)?.parts.get('');
  } finally {
    closeArchive(archive);
  }
}
