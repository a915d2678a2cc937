import type { Sides } from './report';
import type { Source, Wanted } from './source';

export const NO_SOURCE: Source = { kind: 'nothing', label: 'nothing' };

export function publishedSource(wanted: Wanted): Source {
  return { ...wanted, kind: 'published', label: `${wanted.name} ${wanted.version ?? ''}`.trim() };
}

/** One version alone is compared with the release before it. */
export function sinceItsPredecessor(wanted: Wanted): Sides<Source> {
  return { old: publishedSource({ ...wanted, version: null }), new: publishedSource(wanted) };
}
