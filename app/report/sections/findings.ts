import { insightsOf } from '../../analysis/insights';
import { LEVELS } from '../../model/insights';
import { sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

export const findingsSection: SectionBuilder = async ({ comparison }) => {
  const { findings, checked } = await insightsOf(comparison);
  const rows = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)).map((finding) => [
    finding.level === 'high' ? { strong: 'high' } : finding.level,
    finding.message,
    placeText(finding),
  ]);
  return {
    title: 'Runs or ships',
    blocks: [
      ...(findings.length === 0 ? [sentence('Nothing new was found.')] : []),
      ...(checked.length > 0
        ? [sentence('Tare looked for: ', ...checked.map((each, i) => (i ? `; ${each}` : each)), '.')]
        : []),
      ...tableOf(['Level', 'Finding', 'Where'], rows),
    ],
  };
};
