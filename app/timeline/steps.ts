import type { Artifact } from '../model/artifact';
import { causeOf } from '../model/errors';
import type { Sides } from '../model/report';
import type { StepFigures, TimelineStep } from '../model/timeline';
import type { ReleaseRange } from './range';

/** Compares each release with the one before it, oldest first. One that fails costs only its own step. */
export async function* stepsIn(
  range: ReleaseRange,
  measure: (artifacts: Sides<Artifact>) => Promise<StepFigures | null>,
  signal?: AbortSignal,
): AsyncGenerator<TimelineStep> {
  let before = range.sides.old;
  try {
    for (const release of range.timeline.releases) {
      const since = before.origin!.version;
      let [after, figures, error] = [null as Artifact | null, null as StepFigures | null, null as string | null];
      try {
        after = await range.fetch(release.version);
        figures = await measure({ old: before, new: after });
      } catch (failure) {
        error = causeOf(failure);
      }
      const published = release.published ?? after?.origin!.published ?? null;
      if (after) range.letGo(error === null ? before : after);
      if (after && error === null) before = after;
      signal?.throwIfAborted();
      yield { ...release, published, since, figures, error };
    }
  } finally {
    range.letGo(before);
  }
}
