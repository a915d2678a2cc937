import { clipboard } from 'electron';
import { text } from 'node:stream/consumers';
import type { Answers } from '../../app/model/ipc/call';
import type { OpenReview, reviewCalls } from '../../app/model/ipc/review';
import type { Review, ReviewSubject } from '../../app/model/review';
import {
  notesOf,
  reasonAndEdits,
  registerFiles,
  reviewSummary,
  setFoldedFiles,
  setReason,
  setViewedEdits,
  setMarks,
  setNote,
  setOwnVerdict,
  ownVerdict,
  verdictAfter,
  viewedFiles,
} from '../../app/store/reviews';
import { exportChunks, saveExport } from '../export';
import { askComparison } from '../open-comparison';
import { openedQueue } from '../open-queue';

type Subject = ReviewSubject & { marks: string[] };

let open: { comparison: number; subject: Promise<Subject> } | null = null;

async function readSubject(comparison: number): Promise<Subject> {
  const subject = await askComparison('reviewSubject', { comparison });
  registerFiles(subject, subject.marks);
  return subject;
}

/** Every call waits on the same promise, so changes are stored in the order in which they were made. */
function subjectOf(comparison: number): Promise<Subject> {
  if (open?.comparison !== comparison) {
    const asked = (open = { comparison, subject: readSubject(comparison) });
    asked.subject.catch(() => open === asked && (open = null));
  }
  return open.subject;
}

async function changing(comparison: number, change?: (subject: Subject) => unknown): Promise<OpenReview> {
  const subject = await subjectOf(comparison);
  await change?.(subject);
  const { keys } = subject;
  return {
    viewed: viewedFiles(keys),
    notes: notesOf(keys),
    verdict: reviewSummary(keys)!.verdict,
    ...reasonAndEdits(keys),
  };
}

/** The open queue's verdicts, and those of its rows that compare the same contents. */
function rowsOf({ keys }: Subject) {
  const verdicts = openedQueue()?.verdicts;
  const ids = verdicts?.idsOf(keys) ?? [];
  return verdicts && ids.length > 0 ? { verdicts, ids } : null;
}

function mark({ marks }: Subject, files: number[], viewed: boolean): void {
  setMarks(
    files.flatMap((file) => marks[file] ?? []),
    viewed,
  );
}

async function reviewToExport(comparison: number): Promise<Review> {
  const { keys } = await subjectOf(comparison);
  return { ...reviewSummary(keys)!, notes: notesOf(keys) };
}

export const reviewHandlers: Answers<typeof reviewCalls> = {
  openReview({ comparison }) {
    // A reloaded page numbers its comparisons from the start again.
    open = null;
    return changing(comparison);
  },
  markViewed: ({ comparison, files, viewed }) => changing(comparison, (subject) => mark(subject, files, viewed)),
  markEdits: ({ comparison, edits, files, viewed }) =>
    changing(comparison, (subject) => {
      setViewedEdits(subject, edits);
      mark(subject, files, viewed);
    }),
  saveFoldedFiles: ({ comparison, files }) => changing(comparison, (subject) => setFoldedFiles(subject, files)),
  saveReason: ({ comparison, reason }) => changing(comparison, (subject) => setReason(subject, reason)),
  saveNote: ({ comparison, note }) =>
    changing(comparison, (subject) => {
      setNote(subject, note);
      const rows = rowsOf(subject);
      return rows?.verdicts.annotate(rows.ids, note);
    }),
  saveVerdict: ({ comparison, ...decision }) =>
    changing(comparison, (subject) => {
      const rows = rowsOf(subject);
      if (rows) return rows.verdicts.decide(rows.ids, decision);
      return setOwnVerdict(subject, verdictAfter(ownVerdict(subject.keys), decision));
    }),

  async exportReport({ comparison, format }) {
    const { name, versions } = await subjectOf(comparison);
    const chunks = exportChunks(comparison, format, await reviewToExport(comparison));
    return saveExport([name, versions.old, versions.new].filter(Boolean).join('-'), format, chunks);
  },
  async copyMarkdown({ comparison }) {
    await clipboard.writeText(await text(exportChunks(comparison, 'markdown', await reviewToExport(comparison))));
  },
};
