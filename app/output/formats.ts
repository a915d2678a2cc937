// A summary and a patch need only the diff. The other formats are written from the result.
import type { Asked } from '../checks/result';
import type { Pair } from '../core/diff/pair';
import type { DiffFormat, DiffOptions, Output } from '../model/jobs';
import type { Review } from '../model/review';
import { patchOf } from './patch';
import { statOf } from './stat';

export interface ReportRequest extends Asked {
  pairs: Pair[];
  binary: boolean;
  /** The user's notes and verdict, in an export from the window. */
  review?: Review;
}

interface Format {
  description: string;
  write(request: ReportRequest, output?: Output<string>, options?: DiffOptions): AsyncIterable<string | Buffer>;
}

const resultOf = async (request: ReportRequest) => (await import('../checks/result')).resultOf(request);

const documentRequestOf = async (request: ReportRequest, complete: boolean) => ({
  ...(await resultOf(request)),
  review: request.review,
  complete,
});

async function documentOf(request: ReportRequest, complete: boolean) {
  const [sections, asked] = await Promise.all([import('./sections'), documentRequestOf(request, complete)]);
  return sections.documentOf(asked);
}

/** By the name of its command-line option. */
export const FORMATS: Record<DiffFormat, Format> = {
  text: {
    description: 'the answer, then the running code (the default on a terminal)',
    async *write(request, output, options = {}) {
      const { comparisonText } = await import('./comparison-text');
      const whole = { ...(await documentRequestOf(request, true)), isTerminal: output?.isTerminal };
      yield await comparisonText(whole, options, output?.hasColour);
    },
  },
  brief: {
    description: 'the answer in at most 3,000 bytes, and how to ask for more',
    async *write(request, output) {
      const { comparisonBrief } = await import('./comparison-text');
      yield await comparisonBrief(await documentRequestOf(request, false), output?.commandWith);
    },
  },
  stat: {
    description: 'a summary and one row per file (the default in a pipe)',
    async *write({ project, ...request }) {
      // Without a project it holds only paths and counts.
      const masking = project && (await import('../checks/findings/code/secret-mask'));
      yield statOf({ ...request, project: await masking?.withoutSecrets(project, request.comparison) });
    },
  },
  patch: {
    description: 'a git-style patch',
    async *write({ pairs, binary, review, source }) {
      if (review) yield (await import('./sections/review')).patchPreamble(review, source ?? undefined);
      yield* patchOf(pairs, { binary });
    },
  },
  json: {
    description: 'the full report as JSON',
    async *write(request) {
      const [{ reportOf, toMaskedJson }, result] = await Promise.all([import('./json'), resultOf(request)]);
      yield await toMaskedJson({ ...reportOf(result), review: request.review }, result);
    },
  },
  markdown: {
    description: 'a summary that fits a pull-request comment',
    async *write(request) {
      yield (await import('./markdown')).markdownOf(await documentOf(request, false));
    },
  },
  html: {
    description: 'the full report as one page that needs no script',
    async *write(request) {
      yield* (await import('./html')).htmlOf(await documentOf(request, true));
    },
  },
};
