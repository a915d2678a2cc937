import type { Pair } from '../diff/pair';
import type { Comparison } from '../engine/comparison';
import { patchOf } from './patch';
import { statOf } from './stat';

export interface ReportRequest {
  comparison: Comparison;
  /** The files that passed the path filters. */
  pairs: Pair[];
  binary: boolean;
}

export interface Format {
  /** Also the name of its command-line option. */
  id: string;
  description: string;
  write(request: ReportRequest): AsyncIterable<string | Buffer>;
}

/** The first is the default. */
export const FORMATS: readonly Format[] = [
  {
    id: 'stat',
    description: 'a summary and one row per file (the default)',
    async *write({ comparison, pairs }) {
      yield statOf(comparison, pairs);
    },
  },
  {
    id: 'patch',
    description: 'a git-style patch',
    write: ({ pairs, binary }) => patchOf(pairs, { binary }),
  },
  {
    id: 'json',
    description: 'the full report as JSON',
    async *write({ comparison, pairs }) {
      const { reportOf, toJson } = await import('./json');
      yield toJson(await reportOf(comparison, pairs));
    },
  },
];
