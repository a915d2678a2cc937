// What a queue's threads do. Each loads only the code of the jobs that it gets.
import { join } from 'node:path';
import { REVIEW_FILE } from '../../model/upgrades';
import type { QueuePlan } from '../../platform/store/planned-upgrade';
import type { Artifact } from '../../model/artifact';
import type { Finding } from '../../model/insights';
import type { Sides } from '../../model/report';
import type { Sought } from '../../checks/fixes';
import type { RowSearch } from '../../checks/impact/of-row';
import { onceEach } from '../../model/once';
import { cacheNameFor } from '../../platform/store/cache';
import { storedOr } from '../../platform/store/results';
import { serveJobs, yieldToOtherThreads } from '../../platform/threads/serve';

async function reviewed<Plan extends QueuePlan>(plan: Plan): Promise<Plan> {
  const path = plan.project ? join(plan.project.folder, REVIEW_FILE) : null;
  return (await import('../reviews/team')).withoutIdlePromotions(plan, path);
}

/** A folder that cannot be listed has no stamp, and its search fails by itself. */
const stampOf = onceEach((folder: string) =>
  import('../../checks/impact/folder').then(({ ProjectFolder }) => new ProjectFolder(folder).stamp()).catch(() => null),
);

const jobs = {
  planPair: async (files: Sides<Artifact>, ordered: boolean) =>
    reviewed(await (await import('../../installs/lockfile-pair')).planPair(files, ordered)),
  planProject: async (folder: string, ref: string) =>
    reviewed(await (await import('../../installs/project')).planProject(folder, ref)),
  /** A queue that is run again on the same project opens none of its archives. */
  async analyse(artifacts: Sides<Artifact>, search: RowSearch | null, known: Finding[], sought: Sought[]) {
    const name = cacheNameFor('row', artifacts.old.cached, artifacts.new.cached, search?.folder);
    const circumstances = [artifacts, search, known, sought, search && (await stampOf(search.folder))];
    const compute = async () => (await import('./analyse')).figuresOf(artifacts, search, known, sought);
    const { places, ...figures } = await storedOr(name, circumstances, compute);
    return { ...figures, places: new Map(places) };
  },
  search: async (artifacts: Sides<Artifact>, search: RowSearch) =>
    (await import('../../checks/impact/of-row')).impactOfKeptRow(artifacts, search),
};
export type QueueJobs = typeof jobs;

// The checker's answer matters more than any one row.
yieldToOtherThreads();
serveJobs(jobs);
