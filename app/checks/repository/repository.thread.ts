import { Readable } from 'node:stream';
import { withComparison } from '../../core/comparison';
import type { Artifact } from '../../model/artifact';
import type { Sides } from '../../model/report';
import { putContent } from '../../platform/store/cache';
import { artifactOfKept } from '../../platform/store/kept-sides';
import { packFolder } from '../../core/archive/packed-folder';
import { serveJobs } from '../../platform/threads/serve';
import { withHeldPackage } from './check';
import type { Located } from './locate';
import { uncommittedIn } from './uncommitted';

const jobs = {
  /** The commit's side goes into the cache, where a comparison can open it. */
  check: (artifacts: Sides<Artifact>, located: Located) =>
    withComparison(artifacts, (comparison) =>
      withHeldPackage(comparison.new, located, async (held) => {
        const { artifact, folder } = held.differences.old;
        const cached = await putContent(Readable.from(packFolder(folder!)), () => {});
        const uncommitted = await uncommittedIn(comparison, held);
        return { check: held.check, uncommitted, commitSide: artifactOfKept({ ...artifact, cached }) };
      }),
    ),
};

export type RepositoryJobs = typeof jobs;

serveJobs(jobs);
