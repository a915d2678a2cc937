import * as z from 'zod';
import { verdictSchema } from '../review';
import type { QueueRow, QueueTitle } from '../upgrades';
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

export interface OpenQueue {
  title: QueueTitle;
  /** By id. */
  rows: QueueRow[];
  problems: string[];
  /** The full names of the refs that a project can be compared with. */
  branches: string[];
  swapped: boolean;
  /** Its id in the history; null if it is not kept there. */
  entry: string | null;
}

export const queueCalls = {
  /** Answers with the rows as soon as they are listed. Each is sent again, as `queueRows`, when it is done. */
  openQueue: takes(inQueue.extend({ source: queueSourceSchema })).returns<OpenQueue>(),
  closeQueue: takes(z.void()).returns(),
  retryQueue: takes(inQueue).returns(),
  /** Remembers that the row's unknown sources may be asked, and tries the failed rows again. */
  allowSources: takes(inQueue.extend({ row: z.int().nonnegative() })).returns(),
  /** By row id. A comparison may have changed them. */
  queueVerdicts: takes(inQueue).returns<QueueRow['verdict'][]>(),
  /** A null decision takes the verdict back. */
  judgeUpgrade: takes(
    inQueue.extend({ row: z.int().nonnegative(), decision: verdictSchema.shape.decision.nullable() }),
  ).returns<QueueRow['verdict']>(),
  /** Asks where to save. Answers with the file's name, or null if the user chose none. */
  exportQueue: takes(inQueue).returns<string | null>(),
  copyQueue: takes(inQueue).returns(),
};

export interface QueueEvents {
  queueRows: { queue: number; rows: QueueRow[] };
}
