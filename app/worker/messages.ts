import type { Artifact } from '../model/artifact';
import type { ComparisonEvent } from '../model/comparison-events';
import type { Outcome } from '../model/ipc/outcome';
import type { Queries } from '../model/ipc/contract';
import type { Sides } from '../model/report';
import type { Kept } from '../store/kept-sides';

export interface Job {
  artifacts: Sides<Artifact>;
  /** False lets the worker put two versions of one package in order. */
  ordered: boolean;
  /** Copy local sides into the cache once they are compared. */
  keep?: boolean;
}

export interface Question {
  ticket: number;
  query: keyof Queries;
  argument: unknown;
}

export type ToWorker = { job: Job } | 'treeShown' | { project: string | null } | Question;
export type FromWorker = { event: ComparisonEvent } | { ticket: number; outcome: Outcome } | { kept: Outcome<Kept> };
