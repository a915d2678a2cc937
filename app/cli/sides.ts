import { type Artifact, NOTHING } from '../model/artifact';
import type { Sides } from '../model/report';
import { isLocal, localArtifact } from './local-side';
import type { SideOptions, SideTexts } from './published-sides';

export type { SideOptions };

/** Two local sides load nothing of the registries or the cache. */
export async function withSides(
  texts: SideTexts,
  options: SideOptions,
  work: (artifacts: Sides<Artifact>) => Promise<void>,
): Promise<void> {
  if ((texts.old === null || isLocal(texts.old)) && isLocal(texts.new))
    return work({ old: texts.old === null ? NOTHING : localArtifact(texts.old), new: localArtifact(texts.new) });
  return (await import('./published-sides')).withPublishedSides(texts, options, work);
}
