import type { ApiChange } from './insights';
import { formatCount, plural } from './wording';

export type ApiCounts = Record<'breaking' | 'mayBreak' | 'changed' | 'added', number>;

export function apiCountsOf(api: readonly ApiChange[]): ApiCounts {
  const counts = { breaking: 0, mayBreak: 0, changed: 0, added: 0 };
  for (const { grade, change } of api)
    counts[
      grade === 'breaks' ? 'breaking' : grade === 'may-break' ? 'mayBreak' : change === 'added' ? 'added' : 'changed'
    ]++;
  return counts;
}

/** The count of breaks never stands alone where it could mislead. */
export function breakingText(
  { breaking, mayBreak }: Pick<ApiCounts, 'breaking' | 'mayBreak'>,
  isPartial: boolean,
  joint = ', ',
): string {
  return [
    `${formatCount(breaking)} breaking`,
    ...(mayBreak > 0 ? [`${formatCount(mayBreak)} may break`] : []),
    ...(isPartial ? ['some parts not read'] : []),
  ].join(joint);
}

export const unreadSentences = (unread: readonly string[]): string[] =>
  unread.length > 0 ? [`Not read: ${unread.join('; ')}.`] : [];

const SHOWN_MEMBERS = 8;

export function membersText(members: readonly string[]): string {
  const rest = members.length - SHOWN_MEMBERS;
  return `with ${members.slice(0, SHOWN_MEMBERS).join(', ')}${rest > 0 ? ` and ${plural(rest, 'other')}` : ''}`;
}
