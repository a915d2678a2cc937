import type { Comparison } from '../engine/comparison';
import { serveJobs } from '../threads/serve';
import { type Analysed, impactOn } from '.';
import { ProjectFolder } from './folder';
import { withLines } from './shown-lines';

const jobs = {
  async yourCode(folder: string, comparison: Comparison, analysed: Analysed) {
    const project = new ProjectFolder(folder);
    return withLines(await impactOn(project, comparison, analysed), project, comparison);
  },
};
export type ProjectJobs = typeof jobs;

serveJobs(jobs);
