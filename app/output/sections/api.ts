import { apiCountsOf, breakingText, membersText, unreadSentences } from '../../model/api-wording';
import type { SmallDiff } from '../../model/small-diff';
import { formatCount, plural } from '../../model/wording';
import { type Phrase, sentence, tableOf, oneLine } from '../document';
import { type SectionBuilder, placeText } from './section';

/** A table's cell holds no lines, so the members that changed stand in a row. */
const changedMembers = ({ lines, more }: SmallDiff): Phrase[] => [
  ...lines.flatMap(({ sign, text }) => (sign === ' ' ? [] : [' ', { code: `${sign} ${oneLine(text.trim())}` }])),
  ...(more > 0 ? [` and ${formatCount(more)} more`] : []),
];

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
      ...(row.diff
        ? [':', ...changedMembers(row.diff)]
        : row.detail === null
          ? []
          : [': ', { code: oneLine(row.detail) }]),
      ...(row.members ? [' ', { code: oneLine(membersText(row.members)) }] : []),
      ...(row.note ? [` The notes on ${row.note.version} say: `, { code: row.note.text.replaceAll('`', '') }] : []),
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
