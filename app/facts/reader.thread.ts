import type { Entry } from '../archive/entry';
import { inTurn } from '../languages/lookups';
import { serveJobs } from '../threads/serve';
import { LARGE_BYTES, withRoomForTree } from './heap';
import { readFacts } from './read-facts';

const jobs = {
  read: (files: [entry: Entry, languageId: string][]) =>
    inTurn(files, (file) =>
      file[0].size > LARGE_BYTES ? withRoomForTree(() => readFacts(...file)) : readFacts(...file),
    ),
};
export type ReaderJobs = typeof jobs;

serveJobs(jobs);
