import { advisoryLines, queueAdvisoriesText } from '../../model/advisories';
import { groupTitle, inGroups, withFamilies } from '../../model/queue-order';
import { ageText, isMajor, outcomeText, reviewText, scopeOf, versionsText } from '../../model/upgrades';
import { lineLabel } from '../../model/review';
import { formatCount, visible } from '../../model/wording';
import {
  type QueueReport,
  type Reported,
  diffLinesOf,
  groupFacts,
  kinText,
  placeOf,
  summaryOf,
  titleText,
  uncheckedIn,
  usesLines,
} from './parts';

function rowLines(row: Reported, isAlone: boolean, builds: Reported[], isTerminal?: boolean): string[] {
  const facts = [
    row.direct && 'direct',
    isAlone && row.dev !== null && scopeOf(row),
    isAlone && !row.direct && row.via && `via ${row.via.join(', ')}`,
    isMajor(row) && 'major',
    ageText(row),
    kinText(row, builds),
    row.totals && `+${row.totals.added} -${row.totals.removed}`,
    outcomeText(row),
    row.breaking > 0 && `${formatCount(row.breaking)} breaking`,
  ];
  const { review } = row;
  const details = [
    review &&
      [reviewText(row), review.addedByBranch && ', in this branch', review.note && `: ${review.note}`]
        .filter(Boolean)
        .join(''),
    ...(review?.lines ?? []).map((note) => `${note.path}, ${lineLabel(note)}: ${note.text}`),
    ...row.findings.flatMap((each) => [
      [each.accepted ? `${each.level}, accepted` : each.level, placeOf(each), each.message].filter(Boolean).join(': '),
      ...diffLinesOf(each).map(({ sign, text }) => `    ${sign === '@' ? '' : `${sign} `}${text}`),
    ]),
    ...advisoryLines(row.advisories),
    ...usesLines(row, isTerminal),
    row.error,
    row.new !== null && row.notCompared,
    ...row.notes,
  ];
  return [
    `${row.name} ${versionsText(row)} (${facts.filter(Boolean).join(', ')})`,
    ...details.flatMap((detail) => (detail ? `    ${detail}` : [])),
  ];
}

export function queueText(report: QueueReport): string {
  const { title, rows, lockfiles, unread, problems } = report;
  const { shown, buildsOf } = withFamilies(rows);
  const groups = inGroups(shown);
  const listing = groups.flatMap((group, at) => {
    const isAlone = group.rows.length === 1;
    const isApart = at > 0 && (!isAlone || groups[at - 1]!.rows.length > 1);
    return [
      ...(isApart ? [''] : []),
      ...(isAlone ? [] : [`# ${groupTitle(group)}: ${groupFacts(group)}`]),
      ...group.rows.flatMap((row) => rowLines(row, isAlone, buildsOf(row), report.isTerminal)),
    ];
  });
  const unchecked = uncheckedIn(rows).map(([check, names]) => `${check} (${names})`);
  const lines = [
    titleText(title),
    summaryOf(report),
    ...(title.name !== null && lockfiles?.length ? [`Read: ${lockfiles.join(', ')}`] : []),
    ...(rows.length > 0 ? [queueAdvisoriesText(rows)] : []),
    ...unread,
    ...problems,
    ...[listing, unchecked].flatMap((part) => (part.length > 0 ? ['', ...part] : [])),
  ];
  return `${lines.map(visible).join('\n')}\n`;
}
