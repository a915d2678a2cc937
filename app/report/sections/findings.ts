import { insightsOf } from '../../analysis/insights';
import { LEVELS, type Place, placesOf, withAdvice } from '../../model/insights';
import { formatCount } from '../../model/wording';
import { type Text, phrasesOf, sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

const LISTED_PLACES = 5;

function placesText(places: Place[], most: number): Text {
  const shown = places.slice(0, most).flatMap((place, at) => [at > 0 ? ', ' : '', ...phrasesOf(placeText(place))]);
  return [...shown, places.length > most ? ` and ${formatCount(places.length - most)} more` : ''].filter(Boolean);
}

export const findingsSection: SectionBuilder = async ({ comparison, complete }) => {
  const { findings } = await insightsOf(comparison);
  const rows = LEVELS.flatMap((level) => findings.filter((finding) => finding.level === level)).map((finding) => [
    finding.level === 'high' ? { strong: 'high' } : finding.level,
    withAdvice(finding),
    placesText(placesOf(finding), complete ? Infinity : LISTED_PLACES),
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
