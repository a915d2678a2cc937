import { noNotesText } from '../../model/release-notes';
import { lookUpText } from '../../model/advisories';
import { checkText, didNotEnd } from '../../model/checks';
import { LEVELS, placesOf, withAdvice } from '../../model/insights';
import { inARow, listOf, sentence, tableOf } from '../document';
import { remarksOf } from '../stat';
import { type SectionBuilder, placeText } from './section';

const LISTED_PLACES = 5;

export const findingsSection: SectionBuilder = ({ findings, complete }) => {
  const rows = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)).map((finding) => [
    finding.level === 'high' ? { strong: 'high' } : finding.level,
    withAdvice(finding),
    inARow(placesOf(finding).map(placeText), complete ? Infinity : LISTED_PLACES),
  ]);
  return findings.length > 0 ? { title: 'Findings', blocks: tableOf(['Level', 'Finding', 'Where'], rows) } : null;
};

export const checkedSection: SectionBuilder = ({ findings, checked, checks, noReleaseNotes, advisories }) => {
  const check = checks.find(({ name }) => name === 'advisories')!;
  return {
    title: 'What was checked',
    blocks: [
      ...checks.filter(didNotEnd).map((check) => sentence({ strong: checkText(check) })),
      ...(findings.length === 0 ? [sentence('Nothing new was found.')] : []),
      ...(checked.length > 0 ? [sentence(`Tare looked for: ${checked.join('; ')}.`)] : []),
      ...(didNotEnd(check) ? [] : [sentence(lookUpText({ advisories, check }))]),
      ...(noReleaseNotes ? [sentence(noNotesText(noReleaseNotes))] : []),
    ],
  };
};

export const remarksSection: SectionBuilder = ({ comparison, degraded }) => {
  const remarks = remarksOf(comparison, degraded);
  return remarks.length > 0 ? { title: 'Warnings and limits', blocks: listOf(remarks) } : null;
};
