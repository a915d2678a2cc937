import { apiCountsOf, breakingText, membersText, unreadSentences } from '../../model/api-wording';
import { plural } from '../../model/wording';
import { sentence, tableOf, oneLine } from '../document';
import { type SectionBuilder, placeText } from './section';

export const apiSection: SectionBuilder = ({ api, apiNotes, apiUnread }) => {
  if (api.length + apiNotes.length === 0) return null;
  const rows = api.map((row) => [
    row.breaking
      ? { strong: `${row.change}, breaking` }
      : row.grade === 'may-break'
        ? `${row.change}, may break`
        : row.change,
    [
      { code: row.symbol },
      ...(row.detail === null ? [] : [': ', { code: oneLine(row.detail) }]),
      ...(row.members ? [' ', { code: oneLine(membersText(row.members)) }] : []),
    ],
    placeText(row),
  ]);
  const count = `${plural(api.length, 'API change')}, ${breakingText(apiCountsOf(api), apiUnread.length > 0)}.`;
  return {
    title: 'Breaking changes',
    blocks: [
      ...[...(api.length > 0 ? [count] : []), ...apiNotes, ...unreadSentences(apiUnread)].map((each) => sentence(each)),
      ...tableOf(['Change', 'Symbol', 'Where'], rows),
    ],
  };
};
