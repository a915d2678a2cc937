import { advisoryLines, queueAdvisoriesText } from '../../model/advisories';
import { apiBreaksToShow, attentionOf } from '../../model/attention';
import { type Bundle, LANES, LANE_TITLES, type Lane, checkedSentences, companyText, inLanes } from '../../model/lanes';
import { withFamilies } from '../../model/queue-order';
import { reasonsOf } from '../../model/reasons';
import { ageText, isMajor, outcomeText, reviewText, scopeOf, versionsText } from '../../model/upgrades';
import { lineLabel } from '../../model/review';
import { formatCount, visible } from '../../model/wording';
import { type CommandWith, briefItem, briefOf } from '../brief';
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

function headline(row: Reported, builds: Reported[]): string {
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
  return `${row.name} ${versionsText(row)} (${facts.filter(Boolean).join(', ')})`;
}

function rowLines(row: Reported, builds: Reported[], isTerminal: boolean | undefined): string[] {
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
  return [headline(row, builds), ...details.flatMap((detail) => (detail ? `    ${detail}` : []))];
}

function openingOf(report: QueueReport): string[] {
  const { title, rows, lockfiles, unread, problems } = report;
  return [
    titleText(title),
    summaryOf(report),
    ...(title.name !== null && lockfiles?.length ? [`Read: ${lockfiles.join(', ')}`] : []),
    ...(rows.length > 0 ? [queueAdvisoriesText(rows)] : []),
    ...unread,
    ...problems,
  ];
}

export function queueText(report: QueueReport): string {
  const { rows, isTerminal } = report;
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
    ...openingOf(report),
    ...[...listings, unchecked].flatMap((part) => (part.length > 0 ? ['', ...part] : [])),
  ];
  return `${lines.map(visible).join('\n')}\n`;
}

const BRIEF_WEIGHTS: Record<Lane, number> = { decision: 12, quiet: 1, waiting: 1, decided: 1 };

export function queueBrief(report: QueueReport, commandWith: CommandWith): string {
  const [lanes, { buildsOf }] = [inLanes(report.rows), withFamilies(report.rows)];
  const itemOf = (bundle: Bundle<Reported>, lane: Lane) => {
    const [row] = bundle;
    const details = lane === 'decision' ? reasonsOf(row) : lane === 'decided' ? [reviewText(row)] : [];
    return briefItem(`${headline(row, buildsOf(row))} ${companyText(bundle)}`.trimEnd(), details);
  };
  const parts = LANES.map((lane) => {
    const own = lanes[lane].flat();
    const basis = lane === 'quiet' && own.length > 0 ? checkedSentences(own) : [];
    return {
      title: `${LANE_TITLES[lane]}: ${formatCount(own.length)}`,
      items: lanes[lane].map((bundle, at) => [...(at === 0 ? basis : []), ...itemOf(bundle, lane)]),
      weight: BRIEF_WEIGHTS[lane],
    };
  });
  const omitted = report.rows.length > 0 ? [{ what: "each row's findings, uses and gaps" }] : [];
  return briefOf({ opening: openingOf(report), parts, omitted }, commandWith);
}
