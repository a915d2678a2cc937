import type { Entry } from '../core/archive/entry';
import { inTurn } from '../languages/lookups';
import { serveJobs } from '../platform/threads/serve';
import { readFacts } from './read-facts';

const jobs = { read: (files: [entry: Entry, reader: string][]) => inTurn(files, (file) => readFacts(...file)) };
export type ReaderJobs = typeof jobs;

serveJobs(jobs);
