// A queue as one pull-request comment. It leads with what needs a person.
import { groupedBy } from '../../model/multimap';
import { EFFECT_WORDS, effectText, impactSentence, placeInProject } from '../../model/project';
import { type QueueGroup, groupTitle, inGroups, withFamilies } from '../../model/queue-order';
import { lineLabel } from '../../model/review';
import {
  ageText,
  brokenUseCount,
  decisionOf,
  effortText,
  findingsText,
  isMajor,
  isUnshared,
  outcomeText,
  reviewText,
  scopeOf,
  versionsText,
} from '../../model/upgrades';
import { formatCount, plural } from '../../model/wording';
import { type Block, type Phrase, type Text, listOf, oneLine, sentence, tableOf } from '../document';
import { markdownOf } from '../markdown';
import { queueAdvisories } from '../sections/advisories';
import {
  type QueueReport,
  type Reported,
  diffLinesOf,
  groupFacts,
  isUnreviewed,
  kinText,
  placeOf,
  summaryOf,
  titleText,
  uncheckedIn,
} from './parts';

/** A larger group is one row of the table, and its packages are named at the end. */
const MAX_LISTED = 15;

const nameOf = (row: Reported): Phrase => ({ code: `${row.name} ${row.new ?? row.old}`.trim() });
const about = (row: Reported, text: string): Text => [nameOf(row), `: ${text}`];
const listed = (phrases: Phrase[]) => phrases.flatMap((phrase, at) => (at > 0 ? [', ', phrase] : [phrase]));

function pressingReasons(row: Reported): string[] {
  const highs = row.findings.filter(({ level, accepted }) => level === 'high' && !accepted);
  const decision = decisionOf(row);
  if (decision === 'rejected') return [`It was ${reviewText(row)}.`];
  return [
    ...(row.error === null || decision ? [] : [`It could not be compared: ${row.error}`]),
    ...highs.slice(0, 1).map(({ message }) => message),
    ...(highs.length > 1 ? [`(And ${plural(highs.length - 1, 'more high finding')}.)`] : []),
    ...(brokenUseCount(row) > 0 ? [impactSentence(row.project!)] : []),
  ];
}

function needsPerson({ unread, expectsReviews }: QueueReport, groups: QueueGroup<Reported>[]): Block[] {
  const pressing = groups.flatMap(({ rows }) => rows).filter((row) => pressingReasons(row).length > 0);
  const named = new Set(pressing);
  const waiting = (expectsReviews ? groups : []).flatMap((group): Phrase[][] => {
    const rows = group.rows.filter((row) => isUnreviewed(row) && !named.has(row));
    if (rows.length <= 1) return rows.map((row) => [nameOf(row)]);
    const whose: Phrase[] = group.dependency === null ? [' that several share'] : [' of ', { code: group.dependency }];
    return [[plural(rows.length, 'package'), ...whose]];
  });
  return listOf([
    ...unread,
    ...pressing.map((row) => about(row, pressingReasons(row).join(' '))),
    ...waiting.map((phrases): Text => [...phrases, ': not reviewed']),
  ]);
}

/** Who decided on what. Approvals that come with the branch stand apart, since its author could have written them. */
function reviews(rows: Reported[]): Block[] {
  const textOf = (row: Reported) =>
    `${reviewText(row)}${isUnshared(row) ? ', not in the review file' : row.review?.addedByBranch ? ', added by this branch' : ''}`;
  const byText = [...groupedBy(rows.filter(decisionOf), textOf)];
  return listOf(
    byText.map(([text, some]): Text => [
      some[0]!.review?.addedByBranch ? { strong: text } : text,
      ': ',
      ...listed(some.slice(0, MAX_LISTED).map(nameOf)),
      some.length > MAX_LISTED ? ` and ${formatCount(some.length - MAX_LISTED)} more` : '',
    ]),
  );
}

function findings(rows: Reported[]): Block[] {
  const all = rows.flatMap((row) => row.findings.map((finding) => ({ row, finding })));
  const cells = ['high', 'medium', 'low']
    .flatMap((level) => all.filter(({ finding }) => finding.level === level))
    .map(({ row, finding }): Text[] => [
      finding.accepted ? `${finding.level}, accepted` : finding.level === 'high' ? { strong: 'high' } : finding.level,
      { code: row.name },
      finding.message,
      { code: placeOf(finding) ?? '' },
    ]);
  const diffs = all
    .filter(({ finding }) => finding.diff)
    .flatMap(({ row, finding }): Block[] => [
      sentence(nameOf(row), `: ${finding.rule}`),
      { kind: 'diff', path: row.name, lines: diffLinesOf(finding) },
    ]);
  return [...tableOf(['Level', 'Package', 'Finding', 'Where'], cells), ...diffs];
}

function yourCode(rows: Reported[]): Block[] {
  return listOf(
    rows.flatMap((row): Text[] => {
      const affected = row.project?.uses.filter(({ effect }) => effect !== 'none') ?? [];
      const lines = [
        ...affected.map((use): Phrase[] => [
          { code: placeInProject(use) },
          ` ${EFFECT_WORDS[use.effect]}: `,
          { code: oneLine(effectText(use)) },
        ]),
        ...(row.project?.unread ?? []).map(({ path, reason }): Phrase[] => [
          { code: path },
          ` was not read: ${reason}`,
        ]),
      ];
      const rest = lines.length > MAX_LISTED ? [[`and ${formatCount(lines.length - MAX_LISTED)} more`]] : [];
      return [...lines.slice(0, MAX_LISTED), ...rest].map((line) => [nameOf(row), ': ', ...line]);
    }),
  );
}

function packages(groups: QueueGroup<Reported>[], rows: Reported[], buildsOf: (row: Reported) => Reported[]): Block[] {
  const hasVerdicts = rows.some((row) => decisionOf(row) ?? row.exempt);
  const hasSeveralFiles = rows.some((row) => row.lockfiles.join() !== rows[0]!.lockfiles.join());
  const verdictOf = (row: Reported) => decisionOf(row) ?? (row.exempt ? 'exempt' : '');
  const count = (sum: number) => (sum > 0 ? formatCount(sum) : '');
  const ofRow = (row: Reported): Text[] => [
    [
      { code: row.name },
      ...(row.direct ? [' (direct)'] : row.via?.length === 1 ? [' via ', { code: row.via[0]! }] : []),
      ...(hasSeveralFiles ? [' in ', { code: row.lockfiles.join(', ') }] : []),
    ],
    [`${versionsText(row)}${isMajor(row) ? ' (major)' : ''}`, kinText(row, buildsOf(row))].filter(Boolean).join(', '),
    scopeOf(row),
    ageText(row),
    findingsText(row),
    count(row.breaking),
    outcomeText(row),
    ...(hasVerdicts ? [verdictOf(row)] : []),
  ];
  const ofGroup = (group: QueueGroup<Reported>): Text[] => [
    group.dependency === null ? groupTitle(group) : ['All that comes with ', { code: group.dependency }],
    groupFacts({ ...group, scope: 'unknown' }),
    group.scope,
    '',
    findingsText({ findings: group.rows.flatMap((row) => row.findings) }),
    count(group.rows.reduce((sum, row) => sum + row.breaking, 0)),
    effortText(group.rows),
    ...(hasVerdicts
      ? [
          [...groupedBy(group.rows.filter(verdictOf), verdictOf)]
            .map(([word, { length }]) => `${length} ${word}`)
            .join(', '),
        ]
      : []),
  ];
  const columns = [
    'Package',
    'Versions',
    'Scope',
    'Age',
    'Findings',
    'Breaking',
    'Effort',
    ...(hasVerdicts ? ['Verdict'] : []),
  ];
  return tableOf(
    columns,
    groups.flatMap((group) => (group.rows.length > MAX_LISTED ? [ofGroup(group)] : group.rows.map(ofRow))),
  );
}

/** In several items, so that a comment that is too long loses only the last names. */
function members(groups: QueueGroup<Reported>[]): Block[] {
  const itemsOf = ({ rows }: QueueGroup<Reported>) =>
    Array.from({ length: Math.ceil(rows.length / MAX_LISTED) }, (_, at) =>
      listed(
        rows.slice(at * MAX_LISTED, (at + 1) * MAX_LISTED).map((row) => ({ code: `${row.name} ${versionsText(row)}` })),
      ),
    );
  return groups
    .filter(({ rows }) => rows.length > MAX_LISTED)
    .flatMap((group) => [
      { kind: 'heading', text: group.dependency === null ? groupTitle(group) : { code: group.dependency } },
      ...listOf(itemsOf(group)),
    ]);
}

function notesOf(row: Reported): string[] {
  const own = isUnshared(row) || !row.review;
  const lines = own ? [] : row.review!.lines.map((note) => `${note.path}, ${lineLabel(note)}: ${note.text}`);
  return [(own ? row.verdict : row.review)?.note ?? '', ...lines];
}

export function queueMarkdown(report: QueueReport): string {
  const { shown, buildsOf } = withFamilies(report.rows);
  const groups = inGroups(shown);
  const rows = groups.flatMap((group) => group.rows);
  const remarks = (texts: (row: Reported) => (string | null)[]) =>
    [
      ...groupedBy(
        rows.flatMap((row) => texts(row).flatMap((text) => (text ? { row, text } : []))),
        ({ text }) => text,
      ),
    ].map(([text, some]): Text =>
      some.length > MAX_LISTED
        ? `${plural(some.length, 'package')}: ${text}`
        : [...listed(some.map(({ row }) => nameOf(row))), `: ${text}`],
    );
  const read: Text[] =
    report.title.name !== null && report.lockfiles?.length
      ? [['Read: ', ...listed(report.lockfiles.map((code) => ({ code })))]]
      : [];
  const sections = [
    { title: 'Needs a person', blocks: needsPerson(report, groups) },
    { title: 'Reviews', blocks: reviews(rows) },
    { title: 'Findings', blocks: findings(rows) },
    { title: 'Advisories', blocks: queueAdvisories(report.rows) },
    { title: 'Your code', blocks: yourCode(rows) },
    { title: 'Packages', blocks: packages(groups, rows, buildsOf) },
    {
      title: 'Not compared',
      blocks: listOf(remarks((row) => [row.new === null ? null : row.notCompared, decisionOf(row) && row.error])),
    },
    { title: 'Notes', blocks: listOf([...remarks(notesOf), ...remarks((row) => row.notes)]) },
    {
      title: 'Gaps',
      blocks: listOf(uncheckedIn(report.rows).map(([check, names]): Text => [`${check} `, { code: names }])),
    },
    { title: 'Lockfiles', blocks: listOf([...read, ...report.problems]) },
    { title: 'The large groups in full', blocks: members(groups) },
  ];
  return markdownOf({
    title: titleText(report.title),
    lead: summaryOf(report),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  });
}
