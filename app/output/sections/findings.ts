import { checkText, didNotEnd } from '../../model/checks';
import { LEVELS, type Place, placesOf, withAdvice } from '../../model/insights';
import { formatCount } from '../../model/wording';
import { type Text, listOf, phrasesOf, sentence, tableOf } from '../document';
import { remarksOf } from '../stat';
import { type SectionBuilder, placeText } from './section';

const LISTED_PLACES = 5;

function placesText(places: Place[], most: number): Text {
  const shown = places.slice(0, most).flatMap((place, at) => [at > 0 ? ', ' : '', ...phrasesOf(placeText(place))]);
  return [...shown, places.length > most ? ` and ${formatCount(places.length - most)} more` : ''].filter(Boolean);
}

export const findingsSection: SectionBuilder = ({ findings, complete }) => {
  const rows = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)).map((finding) => [
    finding.level === 'high' ? { strong: 'high' } : finding.level,
    withAdvice(finding),
    placesText(placesOf(finding), complete ? Infinity : LISTED_PLACES),
  ]);
  return findings.length > 0 ? { title: 'Findings', blocks: tableOf(['Level', 'Finding', 'Where'], rows) } : null;
};

export const checkedSection: SectionBuilder = ({ findings, checked, checks, releaseNotes }) => {
  return {
    title: 'What was checked',
    blocks: [
      ...checks.filter(didNotEnd).map((check) => sentence({ strong: checkText(check) })),
      ...(findings.length === 0 ? [sentence('Nothing new was found.')] : []),
      ...(checked.length > 0 ? [sentence(`Tare looked for: ${checked.join('; ')}.`)] : []),
      ...(releaseNotes ? [] : [sentence('The package holds no release notes for these versions.')]),
    ],
  };
};

export const remarksSection: SectionBuilder = ({ comparison, degraded }) => {
  const remarks = remarksOf(comparison, degraded);
  return remarks.length > 0 ? { title: 'Warnings and limits', blocks: listOf(remarks) } : null;
};
