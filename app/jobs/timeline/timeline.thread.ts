import { openSeries } from '../../core/comparison';
import type { Artifact } from '../../model/artifact';
import type { Sides } from '../../model/report';
import { serveJobs } from '../../platform/threads/serve';
import { stepFiguresOf } from './figures';
import { presenceIn } from './presence';

const series = openSeries();

const jobs = {
  measure: (artifacts: Sides<Artifact>) => series.compare(artifacts, stepFiguresOf),
  presenceIn,
};

export type TimelineJobs = typeof jobs;

serveJobs(jobs);
