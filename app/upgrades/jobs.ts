// What a queue's threads do. Each loads only the code of the jobs that it gets.
import type { Artifact } from '../model/artifact';
import type { Sides } from '../model/report';

export const JOBS = {
  planPair: async (files: Sides<Artifact>, ordered: boolean) =>
    (await import('./lockfile-pair')).planPair(files, ordered),
  planProject: async (folder: string, ref: string) => (await import('./project')).planProject(folder, ref),
  analyse: async (artifacts: Sides<Artifact>) => (await import('./analyse')).figuresOf(artifacts),
};

export type QueueJobs = typeof JOBS;
