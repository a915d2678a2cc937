import { breathe } from '../engine/pacing';
import { patchOf } from './patch';
import type { ReportRequest } from './request';
import { statOf } from './stat';

export interface Format {
  /** Also the name of its command-line option. */
  id: string;
  description: string;
  write(request: ReportRequest): AsyncIterable<string | Buffer>;
}

const masking = () => import('../analysis/findings/code/secret-mask');

/** The first is the default. */
export const FORMATS: readonly Format[] = [
  {
    id: 'stat',
    description: 'a summary and one row per file (the default)',
    async *write({ comparison, pairs, project, source }) {
      // Without a project it holds only paths and counts.
      const impact = project && (await (await masking()).withoutSecrets(project, comparison));
      yield statOf(comparison, pairs, impact, source);
    },
  },
  {
    id: 'patch',
    description: 'a git-style patch',
    async *write({ pairs, binary, review }) {
      if (review) yield (await import('./sections/review')).patchPreamble(review);
      yield* patchOf(pairs, { binary });
    },
  },
  {
    id: 'json',
    description: 'the full report as JSON',
    async *write({ comparison, pairs, review, project, source }) {
      const { reportOf, toMaskedJson } = await import('./json');
      const report = await reportOf(comparison, pairs, project);
      // The text may take a hundred megabytes. What the analysis left behind can be collected first.
      await breathe();
      const checked = source && { ...source.check, uncommitted: source.uncommitted };
      yield await toMaskedJson({ ...report, source: checked, review }, comparison);
    },
  },
  {
    id: 'markdown',
    description: 'a summary that fits a pull-request comment',
    async *write(request) {
      const [{ documentOf }, { markdownOf }] = await Promise.all([import('./sections'), import('./markdown')]);
      yield markdownOf(await documentOf({ ...request, complete: false }));
    },
  },
  {
    id: 'html',
    description: 'the full report as one page that needs no script',
    async *write(request) {
      const [{ documentOf }, { htmlOf }] = await Promise.all([import('./sections'), import('./html')]);
      yield* htmlOf(await documentOf({ ...request, complete: true }));
    },
  },
];
