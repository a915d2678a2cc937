import type { Comparison } from '../../../../core/comparison';
import { breathe } from '../../../../core/pacing';
import { keyOfSnapshot } from '../../../../core/snapshot';
import type { Answers } from '../../../../model/ipc/call';
import type { reviewQueries } from '../../../../model/ipc/review';
import { markKeyOf } from '../../../../output/views/mark-key';
import { bySide } from '../../../../output/views/rendering';
import { offerChunks } from '../chunks';
import { impactForExport } from '../project';

export const reviewAnswers: Answers<typeof reviewQueries, Comparison> = {
  async reviewSubject(_, comparison) {
    const marks: string[] = [];
    for (const pair of comparison.pairs) {
      await breathe();
      marks.push(markKeyOf(pair));
    }
    const { ecosystem, name } = comparison.new.identity;
    return {
      keys: bySide(comparison, keyOfSnapshot),
      ecosystem,
      name,
      versions: bySide(comparison, (side) => side.identity.version),
      marks,
    };
  },
  async startExport({ format, review, source }, comparison) {
    const { FORMATS } = await import('../../../../output/formats');
    const { write } = FORMATS[format];
    const project = await impactForExport(comparison);
    return offerChunks(write({ comparison, pairs: comparison.pairs, binary: true, review, project, source }));
  },
};
