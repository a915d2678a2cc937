import * as z from 'zod';

/** One side of a comparison, as the page names it. The page never handles a path: the main process gives it a token. */
export const sourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('chosen'), token: z.string(), label: z.string() }),
]);

export type Source = z.infer<typeof sourceSchema>;
