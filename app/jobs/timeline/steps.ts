import type { Artifact } from '../../model/artifact';
import { causeOf } from '../../model/errors';
import type { Sides } from '../../model/report';
import { type StepFigures, type TimelineStep, filesOf } from '../../model/timeline';
import type { ReleaseRange } from './range';

/** Compares each release with the one that it was made from, oldest first. One that fails costs only its own step. */
export async function* stepsIn(
  range: ReleaseRange,
  measure: (artifacts: Sides<Artifact>) => Promise<StepFigures | null>,
  signal?: AbortSignal,
): AsyncGenerator<TimelineStep> {
  /** The last release of the main line that could be read, and the last backport after it. */
  const held = [range.sides.old];
  try {
    for (const release of range.timeline.releases) {
      const before = held.at(release.backport ? -1 : 0)!;
      const since = before.origin!.version;
      let [after, figures, error] = [null as Artifact | null, null as StepFigures | null, null as string | null];
      try {
        after = await range.fetch(release.version);
        figures = await measure({ old: before, new: after });
      } catch (failure) {
        error = causeOf(failure);
      }
      const published = release.published ?? after?.origin!.published ?? null;
      if (after && error !== null) range.letGo(after);
      else if (after) {
        held.splice(release.backport ? 1 : 0).forEach(range.letGo);
        held.push(after);
      }
      signal?.throwIfAborted();
      yield { ...release, published, since, files: filesOf({ old: before, new: after }), figures, error };
    }
  } finally {
    held.forEach(range.letGo);
  }
}
