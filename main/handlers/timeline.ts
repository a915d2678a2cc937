import type { Artifact } from '../../app/model/artifact';
import type { Answers } from '../../app/model/ipc/call';
import type { timelineCalls } from '../../app/model/ipc/timeline';
import type { ReleaseRange } from '../../app/timeline/range';
import { stepsIn } from '../../app/timeline/steps';
import type { TimelineJobs } from '../../app/timeline/timeline.thread';
import { traceChange } from '../../app/timeline/trace';
import { type Errand, runErrand } from '../errand';
import { networkOptions } from '../network';
import { send } from '../window';

function inRange<Result>(
  { comparison, prereleases }: { comparison: number; prereleases: boolean },
  work: (range: ReleaseRange, errand: Errand<TimelineJobs>) => Promise<Result>,
): Promise<Result> {
  return runErrand<TimelineJobs, Result>(comparison, 'timeline', async (errand) => {
    const { rangeBetween } = await import('../../app/timeline/range');
    const options = { ...networkOptions(), signal: errand.signal };
    return work(await rangeBetween(errand.artifacts, prereleases, options), errand);
  });
}

export const timelineHandlers: Answers<typeof timelineCalls> = {
  timeline: (request) => inRange(request, async ({ timeline }) => timeline),

  walkTimeline: (request) =>
    inRange(request, async (range, { run, signal }) => {
      for await (const step of stepsIn(range, (artifacts) => run('measure', [artifacts]), signal))
        send('timelineStep', { walk: request.walk, step });
    }),

  traceChange: (request) =>
    inRange(request, (range, { run, signal }) => {
      const presenceIn = (release: Artifact) => run('presenceIn', [range.sides, release, request.subject]);
      return traceChange(range, { everyRelease: request.everyRelease, presenceIn, signal });
    }),
};
