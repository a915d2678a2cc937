import type { CommandId } from '../commands';
import type { ComparisonEvent } from '../comparison-events';
import type { Source } from '../source';
import { foldQueries } from './folds';
import { insightQueries } from './insights';
import type { Json } from './json';
import { type LibraryEvents, libraryCalls } from './library';
import { type QueueEvents, queueCalls } from './queue';
import { reviewCalls, reviewQueries } from './review';
import type { Outcome } from './outcome';
import { comparisonCalls } from './comparison';
import { fileQueries } from './files';
import { overviewQueries } from './overview';
import { editorCalls, projectCalls, projectQueries } from './project';
import { purposeCalls, purposeQueries } from './purpose';
import { repositoryCalls, repositoryQueries } from './repository';
import { type TimelineEvents, timelineCalls } from './timeline';
import { searchQueries } from './search';
import { type Offer, windowCalls } from './window';

/** Answered by Electron's side of the main process. */
export const desktopCalls = { ...windowCalls, ...editorCalls };

/** Answered by the engine, in the main process. */
export const jobCalls = {
  ...comparisonCalls,
  ...libraryCalls,
  ...reviewCalls,
  ...queueCalls,
  ...projectCalls,
  ...timelineCalls,
  ...repositoryCalls,
  ...purposeCalls,
};

/** Answered by the open comparison's worker. */
export const queries = {
  ...fileQueries,
  ...reviewQueries,
  ...foldQueries,
  ...insightQueries,
  ...overviewQueries,
  ...searchQueries,
  ...projectQueries,
  ...repositoryQueries,
  ...purposeQueries,
};

export type JobCalls = typeof jobCalls;
export type MainCalls = JobCalls & typeof desktopCalls;
export type Queries = typeof queries;

/** Sent by the main process to the page. */
export interface Events extends LibraryEvents, QueueEvents, TimelineEvents {
  command: CommandId;
  offer: Offer;
  /** A stored result comes in one message, so that the page draws it once. */
  comparison: { comparison: number; events: Json<ComparisonEvent[]> };
}

/** All that the page can reach, as `window.tare`. */
export interface Bridge {
  isMac: boolean;
  call(name: string, argument: unknown): Promise<Outcome>;
  /** Only a `File` that the user really dropped has a path. */
  drop(files: unknown[]): Promise<Outcome<Source[]>>;
  listen(listener: (name: string, payload: unknown) => void): void;
}
