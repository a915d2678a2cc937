import type { Artifact } from '../model/artifact';
import type { Sides } from '../model/report';
import { isLocal, localArtifact } from './local-side';
import type { SideOptions } from './published-sides';

export type { SideOptions };

/** Two local sides load nothing of the registries or the cache. */
export async function withSides(
  texts: Sides<string>,
  options: SideOptions,
  work: (artifacts: Sides<Artifact>) => Promise<void>,
): Promise<void> {
  if (isLocal(texts.old) && isLocal(texts.new))
    return work({ old: localArtifact(texts.old), new: localArtifact(texts.new) });
  return (await import('./published-sides')).withPublishedSides(texts, options, work);
}
