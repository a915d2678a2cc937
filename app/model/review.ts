import * as z from 'zod';
import { RENDITIONS, type Rendition } from './file-view';
import { SIDES, type Side, type Sides } from './report';
import { formatCount } from './wording';

export const MAX_NOTE_LENGTH = 20_000;

export const verdictSchema = z.object({
  decision: z.enum(['approved', 'rejected']),
  note: z.string().max(MAX_NOTE_LENGTH),
  unread: z.literal(true).optional(),
});

/** A verdict as it is asked for, from whichever screen. */
export const decisionSchema = z.object({
  /** Null takes the user's own verdict back. */
  decision: verdictSchema.shape.decision.nullable(),
  /** Without one, it gets the reason that was typed for it, or keeps its own if the decision stays the same. */
  note: verdictSchema.shape.note.optional(),
  unread: verdictSchema.shape.unread,
  /** The colleagues' rejections that the user has seen, and wants this approval to replace. */
  overrules: z.array(z.object({ reviewer: z.string(), date: z.string() })).optional(),
});

export const noteSchema = z.object({
  path: z.string(),
  side: z.enum(SIDES),
  line: z.int().nonnegative(),
  rendition: z.enum(RENDITIONS).nullable(),
  text: z.string().max(MAX_NOTE_LENGTH),
});

export const reviewSchema = z.object({
  /** `at` is an ISO 8601 time. */
  verdict: verdictSchema.extend({ at: z.string() }).nullable(),
  /** What has been written as the reason, while there is no verdict to hold it. */
  reason: z.string().optional(),
  notes: z.array(noteSchema),
  /** How many of the changed files are marked as viewed. */
  viewed: z.int(),
  files: z.int(),
  /** The same for the files that have something to read. It is missing until the comparison has been folded. */
  toRead: z.object({ viewed: z.int(), files: z.int() }).optional(),
});

// The library's types hold these two, so they are spelt out without zod.
export interface Verdict {
  decision: 'approved' | 'rejected';
  note: string;
  /** It was approved with all that did not stand out, and not read. */
  unread?: true | undefined;
}

export interface Note {
  /** The path that the file is listed under. */
  path: string;
  side: Side;
  /** From 1. It counts the lines of the rendition, if there is one. 0 is the file itself. */
  line: number;
  rendition: Rendition | null;
  text: string;
}

export type Decision = z.infer<typeof decisionSchema>;
export type NotePlace = Omit<Note, 'text'>;
/** What the user has said about a comparison. */
export type Review = z.infer<typeof reviewSchema>;
export type ReviewSummary = Omit<Review, 'notes'> & { notes: number };

export function samePlace(a: NotePlace, b: NotePlace): boolean {
  return a.path === b.path && a.side === b.side && a.line === b.line && a.rendition === b.rendition;
}

/** `new line 7`, or `new line 7 (reformatted)` */
export function lineLabel({ side, line, rendition }: NotePlace): string {
  if (line === 0) return 'the whole file';
  return `${side} line ${line}${rendition === null ? '' : ` (${rendition})`}`;
}

/** What a review is stored under. */
export interface ReviewSubject {
  /** The contents of the two sides, as the `sideKeys` query names them. */
  keys: Sides<string>;
  /** Of the new side. */
  ecosystem: string | null;
  name: string | null;
  versions: Sides<string | null>;
}

export const placeOfFile = (path: string): NotePlace => ({ path, side: 'new', line: 0, rendition: null });

/** `3 of 27 viewed, 92 folded` */
export function progressText({ toRead, ...all }: Pick<Review, 'viewed' | 'files' | 'toRead'>): string {
  const { viewed, files } = toRead ?? all;
  const folded = all.files - files;
  return `${formatCount(viewed)} of ${formatCount(files)} viewed${folded > 0 ? `, ${formatCount(folded)} folded` : ''}`;
}
