import type { Artifact } from '../../model/artifact';
import type { Sides } from '../../model/report';
import { cachePath } from './cache';

/** An artifact in the cache, apart from where the cache is. */
export type KeptSide = Omit<Artifact, 'path'>;

export interface Kept {
  keys: Sides<string>;
  sides: Sides<KeptSide>;
}

export function keptSide({ path, ...side }: Artifact): KeptSide {
  return side;
}

export function artifactOfKept(side: KeptSide): Artifact {
  return { ...side, path: side.cached ? cachePath('content', side.cached) : '' };
}
