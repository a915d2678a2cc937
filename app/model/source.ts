import * as z from 'zod';
import { SIDES } from './report';

/** A published version, as it is asked for. */
export const wantedSchema = z.object({
  ecosystem: z.string(),
  name: z.string(),
  /** A version, a tag or a range. Null is the latest, or on the old side the release before the new side's. */
  version: z.string().nullable(),
  /** A range gives its lowest version, not its highest. */
  lowest: z.boolean().optional(),
  /** With a null version: the release before this one, which need not be published. */
  before: z.string().optional(),
  /** Picks among the files of the release. */
  file: z.string().optional(),
});

export type Wanted = z.infer<typeof wantedSchema>;

/** One side of a comparison, as the page names it. The page never handles a path: the main process gives it a token. */
export const sourceSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('chosen'),
    token: z.string(),
    label: z.string(),
    looksLike: z.enum(['lockfile', 'project']).optional(),
  }),
  wantedSchema.extend({ kind: z.literal('published'), label: z.string() }),
  /** `entry` is an id in the history, or `ID/ROW` for a row of a queue there. */
  z.object({ kind: z.literal('stored'), entry: z.string(), side: z.enum(SIDES), label: z.string() }),
  z.object({ kind: z.literal('nothing'), label: z.string() }),
]);

export type Source = z.infer<typeof sourceSchema>;
