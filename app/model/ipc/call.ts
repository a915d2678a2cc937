import type * as z from 'zod';

/** A request from the page: the schema that its argument must pass, and the type of its answer. */
export interface Call<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  schema: Schema;
  /** Never set: it only carries the type. */
  result?: Result;
}

export type ArgumentOf<C extends Call> = z.infer<C['schema']>;
export type ResultOf<C extends Call> = C extends Call<z.ZodType, infer Result> ? Result : never;

export function takes<Schema extends z.ZodType>(schema: Schema) {
  return { returns: <Result = void>(): Call<Schema, Result> => ({ schema }) };
}

/** The functions that answer a set of calls. */
export type Answers<Calls extends Record<string, Call>, Context = void> = {
  [Name in keyof Calls]: (
    argument: ArgumentOf<Calls[Name]>,
    context: Context,
  ) => ResultOf<Calls[Name]> | Promise<ResultOf<Calls[Name]>>;
};
