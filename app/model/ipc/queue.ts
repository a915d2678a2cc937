import * as z from 'zod';
import { decisionSchema } from '../review';
import type { QueueReading, QueueRow, QueueTitle } from '../upgrades';
import { takes } from './call';

/** The page numbers its queues, as it does its comparisons. */
const inQueue = z.object({ queue: z.int() });
const chosen = z.object({ token: z.string(), label: z.string() });

const queueSourceSchema = z.discriminatedUnion('kind', [
  /** Unless `ordered`, the two are put in the order that gives more upgrades. */
  z.object({ kind: z.literal('lockfiles'), old: chosen, new: chosen, ordered: z.boolean() }),
  z.object({ kind: z.literal('project'), folder: chosen, ref: z.string().regex(/^(?:HEAD|refs\/[^\s:^~]+)$/) }),
  z.object({ kind: z.literal('stored'), entry: z.string() }),
]);

export type QueueSource = z.infer<typeof queueSourceSchema>;

/** How the queue stands to its project's review file. */
export interface TeamState {
  /** The user has agreed that verdicts are written into it. */
  isShared: boolean;
  exists: boolean;
  /** Why it could not be read. */
  problem: string | null;
  /** Says so if the folder no longer holds the branch that was listed. The file there is then neither read nor written. */
  elsewhere: string | null;
}

/** What the review file and the user's own reviews say of a row. */
export type RowVerdicts = Pick<
  QueueRow,
  'verdict' | 'draft' | 'otherFiles' | 'review' | 'reviews' | 'exempt' | 'findings'
>;

export interface QueueReviews {
  /** By row id. */
  rows: RowVerdicts[];
  /** Null unless the queue is a project's. */
  team: TeamState | null;
  canUndo: boolean;
}

export interface OpenQueue extends QueueReading {
  title: QueueTitle;
  /** By id. */
  rows: QueueRow[];
  team: TeamState | null;
  /** Lists the project afresh. Null for two lockfiles. */
  project: Extract<QueueSource, { kind: 'project' }> | null;
  /** The full names of the refs that a project can be compared with. */
  branches: string[];
  swapped: boolean;
  /** Its id in the history; null if it is not kept there. */
  entry: string | null;
}

const rowId = z.int().nonnegative();

export const queueCalls = {
  /** Answers with the rows as soon as they are listed. Each is sent again, as `queueRows`, when it is done. */
  openQueue: takes(inQueue.extend({ source: queueSourceSchema })).returns<OpenQueue>(),
  closeQueue: takes(z.void()).returns(),
  retryQueue: takes(inQueue).returns(),
  /** Whether the project would give other rows by now. */
  isQueueStale: takes(inQueue).returns<boolean>(),
  /** Remembers that the row's unknown sources may be asked, and tries the failed rows again. */
  allowSources: takes(inQueue.extend({ row: rowId })).returns(),
  /** A comparison or a colleague may have changed them. */
  queueReviews: takes(inQueue).returns<QueueReviews>(),
  judgeUpgrades: takes(inQueue.extend({ rows: z.array(rowId), ...decisionSchema.shape })).returns<QueueReviews>(),
  /** Undoes the last decision on the queue, wherever it was made, and names its rows. */
  undoJudgement: takes(inQueue).returns<QueueReviews & { undone: number[] }>(),
  /** Remembers that this project's review file may be written. With `copy`, the user's verdicts so far go into it. */
  shareReviews: takes(inQueue.extend({ copy: z.boolean() })).returns<QueueReviews>(),
  /** What the file holds stays there. */
  stopSharing: takes(inQueue).returns<QueueReviews>(),
  /** Asks where to save. Answers with the file's name, or null if the user chose none. */
  exportQueue: takes(inQueue).returns<string | null>(),
  copyQueue: takes(inQueue).returns(),
};

export interface QueueEvents {
  queueRows: { queue: number; rows: QueueRow[] };
}
