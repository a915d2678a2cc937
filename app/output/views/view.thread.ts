import type { Pair } from '../../core/diff/pair';
import { type ViewOptions, packView } from '../../model/file-view';
import { serveJobs } from '../../platform/threads/serve';
import { fileViewOf } from './file-view';

const jobs = { view: (pair: Pair, options: ViewOptions) => packView(fileViewOf(pair, options)) };
export type ViewJobs = typeof jobs;

serveJobs(jobs);
