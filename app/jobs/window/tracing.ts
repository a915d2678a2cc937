// The errands of a comparison: the releases between its sides, and the commit that its new side was made from.
import type { Artifact } from '../../model/artifact';
import { TareError, causeOf } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { CheckedSource, repositoryCalls } from '../../model/ipc/repository';
import type { timelineCalls } from '../../model/ipc/timeline';
import type { RepositoryJobs } from '../../checks/repository/repository.thread';
import { advisorySourceFor } from '../sides';
import type { ReleaseRange } from '../timeline/range';
import { stepsIn } from '../timeline/steps';
import type { TimelineJobs } from '../timeline/timeline.thread';
import { traceChange } from '../timeline/trace';
import type { WindowJobs } from '.';
import type { Errand } from './open-comparison';

function inRange<Answer>(
  { comparison, prereleases }: { comparison: number; prereleases: boolean },
  window: WindowJobs,
  work: (range: ReleaseRange, errand: Errand<TimelineJobs>) => Promise<Answer>,
): Promise<Answer> {
  return window.comparison(comparison).runErrand<TimelineJobs, Answer>('timeline', async (errand) => {
    const { rangeBetween } = await import('../timeline/range');
    const options = { ...window.network(), signal: errand.signal };
    return work(await rangeBetween(errand.artifacts, prereleases, options), errand);
  });
}

async function askForClone(window: WindowJobs): Promise<string | undefined> {
  const folder = await window.host.askForFolder('Choose a clone of the repository');
  window.lastClone = folder ?? window.lastClone;
  return folder;
}

export const tracingAnswers: Answers<typeof timelineCalls & typeof repositoryCalls, WindowJobs> = {
  timeline: (request, window) =>
    inRange(request, window, async (range, { signal }) => {
      const source = await advisorySourceFor({}).catch(
        (error: unknown) => void (range.timeline.advisoriesGap = causeOf(error)),
      );
      if (source) await (await import('../timeline/fixes')).markFixes(range, source, { ...window.network(), signal });
      return range.timeline;
    }),

  walkTimeline: (request, window) =>
    inRange(request, window, async (range, { run, signal }) => {
      for await (const step of stepsIn(range, (artifacts) => run('measure', [artifacts]), signal))
        window.host.send('timelineStep', { walk: request.walk, step });
    }),

  traceChange: (request, window) =>
    inRange(request, window, (range, { run, signal }) => {
      const presenceIn = (release: Artifact) => run('presenceIn', [range.sides, release, request.subject]);
      return traceChange(range, { everyRelease: request.everyRelease, presenceIn, signal });
    }),

  checkSource({ comparison, from, ref }, window) {
    const open = window.comparison(comparison);
    return open.runErrand<RepositoryJobs, CheckedSource | null>('repository', async ({ artifacts, signal, run }) => {
      const claims = await open.ask('sourceClaims', {});
      const repository =
        from === 'address' ? claims.address : from === 'dialog' ? await askForClone(window) : window.lastClone;
      if (repository === undefined) return null;
      if (repository === null) throw new TareError('The package names no https repository.');
      const { withCommit } = await import('../../checks/repository/locate');
      const request = { repository, ref: ref.trim() || undefined, offline: window.network().offline, signal };
      const { commitSide, ...source } = await withCommit(claims, request, (located) =>
        run('check', [artifacts, located]),
      );
      const admitted = window.chosen.admit(commitSide);
      window.sourceChecks.set(admitted.token, source);
      return { ...source, commitSide: admitted };
    });
  },
};
