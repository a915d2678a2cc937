import { insightsOf } from '../../analysis/insights';
import { LEVELS } from '../../model/insights';
import { sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

export const findingsSection: SectionBuilder = async ({ comparison }) => {
  const { findings } = await insightsOf(comparison);
  const rows = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)).map((finding) => [
    finding.level === 'high' ? { strong: 'high' } : finding.level,
    finding.message,
    placeText(finding),
  ]);
  return findings.length > 0 ? { title: 'Findings', blocks: tableOf(['Level', 'Finding', 'Where'], rows) } : null;
};

export const checkedSection: SectionBuilder = async ({ comparison }) => {
  const { findings, checked, releaseNotes } = await insightsOf(comparison);
  return {
    title: 'What was checked',
    blocks: [
      ...(findings.length === 0 ? [sentence('Nothing new was found.')] : []),
      ...(checked.length > 0 ? [sentence(`Tare looked for: ${checked.join('; ')}.`)] : []),
      ...(releaseNotes ? [] : [sentence('The package holds no release notes for these versions.')]),
    ],
  };
};
