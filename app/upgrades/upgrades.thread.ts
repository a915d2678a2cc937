// What a queue's threads do. Each loads only the code of the jobs that it gets.
import type { Artifact } from '../model/artifact';
import type { Finding } from '../model/insights';
import type { Sides } from '../model/report';
import type { RowSearch } from '../project/of-row';
import { serveJobs } from '../threads/serve';

const jobs = {
  planPair: async (files: Sides<Artifact>, ordered: boolean) =>
    (await import('./lockfile-pair')).planPair(files, ordered),
  planProject: async (folder: string, ref: string) => (await import('./project')).planProject(folder, ref),
  analyse: async (artifacts: Sides<Artifact>, search: RowSearch | null, known: Finding[]) =>
    (await import('./analyse')).figuresOf(artifacts, search, known),
  search: async (artifacts: Sides<Artifact>, search: RowSearch) =>
    (await import('../project/of-row')).impactOfKeptRow(artifacts, search),
};
export type QueueJobs = typeof jobs;

serveJobs(jobs);
