import type { Entry } from '../archive/entry';
import { inTurn } from '../languages/lookups';
import { collect, collectIfDue, makeYoungRoom, timeCollections } from '../runtime/heap';
import { serveJobs } from '../threads/serve';
import { LARGE_BYTES } from './model';
import { readFacts } from './read-facts';

/** A tree and all that is drawn from it, for each byte of text. While it grows, a collection would mark it in vain. */
const TREE_BYTES = 100;

const jobs = {
  read: (files: [entry: Entry, languageId: string][]) =>
    inTurn(files, async ([entry, languageId]) => {
      const isLarge = entry.size > LARGE_BYTES;
      await (isLarge ? collect(TREE_BYTES * entry.size) : collectIfDue());
      makeYoungRoom(TREE_BYTES * entry.size);
      const facts = await readFacts(entry, languageId);
      if (isLarge) await collect();
      return facts;
    }),
};
export type ReaderJobs = typeof jobs;

timeCollections();
serveJobs(jobs);
