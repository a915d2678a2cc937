import { insightsOf } from '../../analysis/insights';
import { formatCount, plural } from '../../model/wording';
import { sentence, tableOf, oneLine } from '../document';
import { type SectionBuilder, placeText } from './section';

export const apiSection: SectionBuilder = async ({ comparison }) => {
  const { api, apiNotes } = await insightsOf(comparison);
  if (api.length + apiNotes.length === 0) return null;
  const breaking = api.filter((change) => change.breaking);
  const rows = [...breaking, ...api.filter((change) => !change.breaking)].map((change) => [
    change.breaking ? { strong: `${change.change}, breaking` } : change.change,
    [{ code: change.symbol }, ...(change.detail === null ? [] : [': ', { code: oneLine(change.detail) }])],
    placeText(change),
  ]);
  const count = sentence(`${plural(api.length, 'API change')}, ${formatCount(breaking.length)} breaking.`);
  return {
    title: 'Could break you',
    blocks: [
      ...(api.length > 0 ? [count] : []),
      ...apiNotes.map((note) => sentence(note)),
      ...tableOf(['Change', 'Symbol', 'Where'], rows),
    ],
  };
};
