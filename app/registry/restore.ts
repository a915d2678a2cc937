import { type Artifact, NOTHING } from '../model/artifact';
import { TareError, naming } from '../model/errors';
import { isSound } from '../platform/store/cache';
import { hold, release } from '../platform/store/pins';
import type { ResolveOptions } from './resolve';

/** Checks and holds a side from history. A damaged one that was published is fetched again, and must be the same. */
export async function restoreSide(artifact: Artifact, options: ResolveOptions): Promise<void> {
  const { cached, origin, label } = artifact;
  if (!cached) return;
  hold(cached);
  if (await isSound(cached)) return;
  try {
    if (!origin) throw new TareError(`${label}: its copy in the cache is missing or damaged; drop the original again`);
    const request = { ...origin, sources: { locked: origin.registry }, hashes: [{ algorithm: 'sha256', hex: cached }] };
    const { resolveSides } = await import('./resolve');
    const subject = 'A file in the cache is missing or damaged, and could not be fetched again';
    await naming(subject, () => resolveSides({ old: NOTHING, new: request }, options));
  } finally {
    release(cached);
  }
}
