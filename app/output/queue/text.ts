import { advisoryLines, queueAdvisoriesText } from '../../model/advisories';
import { apiBreaksToShow, attentionOf } from '../../model/attention';
import { LANES, LANE_TITLES, checkedSentences, inLanes } from '../../model/lanes';
import { withFamilies } from '../../model/queue-order';
import { reasonsOf } from '../../model/reasons';
import { ageText, isMajor, outcomeText, reviewText, scopeOf, versionsText } from '../../model/upgrades';
import { lineLabel } from '../../model/review';
import { formatCount, visible } from '../../model/wording';
import {
  type QueueReport,
  type Reported,
  diffLinesOf,
  kinText,
  placeOf,
  summaryOf,
  titleText,
  uncheckedIn,
  usesLines,
} from './parts';

function rowLines(row: Reported, builds: Reported[], isTerminal: boolean | undefined): string[] {
  const breaking = apiBreaksToShow(row);
  const facts = [
    row.direct && 'direct',
    row.dev !== null && scopeOf(row),
    !row.direct && row.via?.length && `via ${row.via.join(', ')}`,
    isMajor(row) && 'major',
    ageText(row),
    kinText(row, builds),
    row.totals && `+${row.totals.added} -${row.totals.removed}`,
    outcomeText(row),
    breaking > 0 && `${formatCount(breaking)} breaking`,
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
    ...(row.error === null && attentionOf(row).includes('check') ? reasonsOf(row, ['check']) : [row.error]),
    row.new !== null && row.notCompared,
    ...row.notes,
  ];
  return [
    `${row.name} ${versionsText(row)} (${facts.filter(Boolean).join(', ')})`,
    ...details.flatMap((detail) => (detail ? `    ${detail}` : [])),
  ];
}

export function queueText(report: QueueReport): string {
  const { title, rows, lockfiles, unread, problems, isTerminal } = report;
  const [lanes, { buildsOf }] = [inLanes(rows), withFamilies(rows)];
  const listings = LANES.map((lane) => {
    const own = lanes[lane].flat();
    if (own.length === 0) return [];
    return [
      `# ${LANE_TITLES[lane]}: ${formatCount(own.length)}`,
      ...(lane === 'quiet' ? [checkedSentences(own).join(' ')] : []),
      ...own.flatMap((row) => rowLines(row, buildsOf(row), isTerminal)),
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
    ...[...listings, unchecked].flatMap((part) => (part.length > 0 ? ['', ...part] : [])),
  ];
  return `${lines.map(visible).join('\n')}\n`;
}
