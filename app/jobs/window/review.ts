import { text } from 'node:stream/consumers';
import type { Answers } from '../../model/ipc/call';
import type { ExportFormat, OpenReview, reviewCalls } from '../../model/ipc/review';
import { oncePer } from '../../model/once';
import type { ReviewSubject } from '../../model/review';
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
} from '../../platform/store/reviews';
import { purposeFound } from './purpose';
import type { WindowJobs } from '.';
import type { OpenComparison } from './open-comparison';

type Subject = ReviewSubject & { marks: string[] };

/** Every call waits on the same promise, so changes are stored in the order in which they were made. */
const subjectOf = oncePer((open: OpenComparison): Promise<Subject> => open.ask('reviewSubject', {}));

/** Answers a request by a change to the review, and then with the review as it stands. */
const changing =
  <Request extends { comparison: number }>(
    change: (subject: Subject, request: Request, window: WindowJobs) => unknown,
  ) =>
  async (request: Request, window: WindowJobs): Promise<OpenReview> => {
    const subject = await subjectOf(window.comparison(request.comparison));
    await change(subject, request, window);
    const { keys } = subject;
    return {
      viewed: viewedFiles(keys),
      notes: notesOf(keys),
      verdict: ownVerdict(keys).verdict,
      ...reasonAndEdits(keys),
    };
  };

/** The open queue's verdicts, and those of its rows that compare the same contents. */
function rowsOf({ keys }: Subject, { queue }: WindowJobs) {
  const ids = queue?.verdicts.idsOf(keys) ?? [];
  return queue && ids.length > 0 ? { verdicts: queue.verdicts, ids } : null;
}

function mark({ marks }: Subject, { files, viewed }: { files: number[]; viewed: boolean }): void {
  setMarks(
    files.flatMap((file) => marks[file] ?? []),
    viewed,
  );
}

async function* exportOf(window: WindowJobs, request: { comparison: number; check?: string }, format: ExportFormat) {
  const open = window.comparison(request.comparison);
  const { keys } = await subjectOf(open);
  const [summary, { reason }] = [reviewSummary(keys)!, reasonAndEdits(keys)];
  const review = { ...summary, ...(!summary.verdict && reason !== '' && { reason }), notes: notesOf(keys) };
  const offer = await open.ask('startExport', {
    format,
    review,
    source: window.sourceChecks.get(request.check ?? ''),
    purpose: purposeFound(open),
  });
  for (let chunk; (chunk = await open.ask('nextChunk', { offer }));) yield chunk;
}

export const reviewAnswers: Answers<typeof reviewCalls, WindowJobs> = {
  openReview: changing((subject) => registerFiles(subject, subject.marks)),
  markViewed: changing((subject, request) => mark(subject, request)),
  markEdits: changing((subject, request) => {
    setViewedEdits(subject, request.edits);
    mark(subject, request);
  }),
  saveFoldedFiles: changing((subject, { files }) => setFoldedFiles(subject, files)),
  saveReason: changing((subject, { reason }) => setReason(subject, reason)),
  saveNote: changing((subject, { note }, window) => {
    setNote(subject, note);
    const rows = rowsOf(subject, window);
    return rows?.verdicts.annotate(rows.ids, note);
  }),
  saveVerdict: changing((subject, { comparison: _, ...decision }, window) => {
    const rows = rowsOf(subject, window);
    if (rows) return rows.verdicts.decide(rows.ids, decision);
    return setOwnVerdict(subject, verdictAfter(ownVerdict(subject.keys), decision));
  }),

  async exportReport({ format, ...request }, window) {
    const { name, versions } = await subjectOf(window.comparison(request.comparison));
    return window.host.saveExport(
      [name, versions.old, versions.new].filter(Boolean).join('-'),
      format,
      exportOf(window, request, format),
    );
  },
  copyMarkdown: async (request, window) => window.host.copyText(await text(exportOf(window, request, 'markdown'))),
};
