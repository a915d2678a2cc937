import * as z from 'zod';
import type { SourceOfComparison } from '../repository';
import {
  type Note,
  type Review,
  type ReviewSubject,
  decisionSchema,
  noteSchema,
  reviewSchema,
  verdictSchema,
} from '../review';
import { takes } from './call';
import { inComparison } from './comparison';

const exportFormat = z.enum(['markdown', 'html', 'patch', 'json']);
export type ExportFormat = z.infer<typeof exportFormat>;

/** `check` is the token of the commit's side of a repository check, if one was made. */
const exportRequest = inComparison.extend({ check: z.string().optional() });

export interface OpenReview {
  viewed: number[];
  notes: Note[];
  verdict: Review['verdict'];
  /** What has been written as the verdict's reason, even if there is no verdict yet. */
  reason: string;
  /** The repeated edits that are ticked, as the page names them. */
  edits: string[];
}

/** Each change is stored before it is answered, and the answer is the review as it then stands. */
export const reviewCalls = {
  openReview: takes(inComparison).returns<OpenReview>(),
  markViewed: takes(inComparison.extend({ files: z.array(z.int()), viewed: z.boolean() })).returns<OpenReview>(),
  saveNote: takes(inComparison.extend({ note: noteSchema })).returns<OpenReview>(),
  saveReason: takes(inComparison.extend({ reason: verdictSchema.shape.note })).returns<OpenReview>(),
  /** Replaces the ticked edits, and marks the files that this completes or no longer does. */
  markEdits: takes(
    inComparison.extend({ edits: z.array(z.string()), files: z.array(z.int()), viewed: z.boolean() }),
  ).returns<OpenReview>(),
  /** The history and the exports count progress without these files. */
  saveFoldedFiles: takes(inComparison.extend({ files: z.array(z.int()) })).returns<OpenReview>(),
  saveVerdict: takes(inComparison.extend(decisionSchema.shape)).returns<OpenReview>(),
  /** Asks where to save. Answers with the file's name, or null if the user chose none. */
  exportReport: takes(exportRequest.extend({ format: exportFormat })).returns<string | null>(),
  copyMarkdown: takes(exportRequest).returns(),
};

export const reviewQueries = {
  /** `marks` names each changed file by its two contents. */
  reviewSubject: takes(inComparison).returns<ReviewSubject & { marks: string[] }>(),
  /** Answers with an offer for `nextChunk`, so that no query needs to carry a path. */
  startExport: takes(
    inComparison.extend({
      format: exportFormat,
      review: reviewSchema,
      source: z.custom<SourceOfComparison>().optional(),
      purpose: z.custom<object>(),
    }),
  ).returns<number>(),
};
