import * as z from 'zod';
import type { Survey } from '../offers';
import { decisionSchema } from '../review';
import type { QueueReading, QueueRow, QueueTitle } from '../upgrades';
import { takes } from './call';

/** The page numbers its queues, as it does its comparisons. */
const inQueue = z.object({ queue: z.int() });
const chosen = z.object({ token: z.string(), label: z.string() });

const ref = z.string().regex(/^(?:HEAD|refs\/[^\s:^~]+)$/);

const queueSourceSchema = z.discriminatedUnion('kind', [
  /** Unless `ordered`, the two are put in the order that gives more upgrades. */
  z.object({ kind: z.literal('lockfiles'), old: chosen, new: chosen, ordered: z.boolean() }),
  z.object({ kind: z.literal('project'), folder: chosen, ref }),
  /** `ref` is kept for the way back to the branch. It is null for a folder without git. */
  z.object({ kind: z.literal('available'), folder: chosen, ref: ref.nullable() }),
  /** The project's branch if that upgrades anything, and otherwise what is available. */
  z.object({ kind: z.literal('folder'), folder: chosen }),
  z.object({ kind: z.literal('stored'), entry: z.string() }),
]);

export type QueueSource = z.infer<typeof queueSourceSchema>;

export interface ProjectTabs {
  branch: Extract<QueueSource, { kind: 'project' }> | null;
  available: Extract<QueueSource, { kind: 'available' }>;
}

export interface RecentProject {
  folder: z.infer<typeof chosen>;
  /** The folder that holds it. */
  place: string;
}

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
  /** Lists the project afresh. Null for two lockfiles, and for what is available. */
  project: Extract<QueueSource, { kind: 'project' }> | null;
  /** Null for two lockfiles. */
  tabs: ProjectTabs | null;
  /** Null unless the rows are what is available to a project. */
  survey: Survey | null;
  /** The origins that were not asked what is available, since only the project names them. */
  unknownSources: string[];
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
  /** Compares a candidate ahead of its turn. */
  hurryRow: takes(inQueue.extend({ row: rowId })).returns(),
  copyInstallCommand: takes(inQueue.extend({ rows: z.array(rowId) })).returns(),
  /** Remembers that the queue's own unknown sources may be asked. */
  allowListings: takes(inQueue).returns(),
  recentProjects: takes(z.void()).returns<RecentProject[]>(),
  dropProject: takes(z.object({ folder: chosen })).returns(),
};

export interface QueueEvents {
  queueRows: { queue: number; rows: QueueRow[]; survey?: Survey | undefined };
}
