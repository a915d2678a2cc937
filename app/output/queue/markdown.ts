// A queue as one pull-request comment. It leads with the rows that need a decision, and folds the rest away.
import { apiBreaksToShow, attentionOf, standingFindings } from '../../model/attention';
import { checkerGaps } from '../../model/causes';
import { type Bundle, LANE_TITLES, checkedSentences, inLanes } from '../../model/lanes';
import { groupedBy } from '../../model/multimap';
import { affectedUses, unreadText } from '../../model/project';
import { withFamilies } from '../../model/queue-order';
import { reasonsOf } from '../../model/reasons';
import { lineLabel } from '../../model/review';
import {
  REVIEW_FILE,
  ageText,
  decisionOf,
  findingsText,
  isMajor,
  isUnshared,
  needsApproval,
  outcomeText,
  reviewText,
  scopeOf,
  versionsText,
} from '../../model/upgrades';
import { formatCount, plural } from '../../model/wording';
import {
  type Block,
  type Document,
  type Phrase,
  type Section,
  type Text,
  inARow,
  listOf,
  sentence,
  tableOf,
} from '../document';
import { MARKDOWN_BYTES, markdownOf } from '../markdown';
import { queueAdvisories } from '../sections/advisories';
import { causeBlocks } from '../sections/project';
import {
  type QueueReport,
  type Reported,
  diffLinesOf,
  kinText,
  placeOf,
  summaryOf,
  titleText,
  uncheckedIn,
} from './parts';

const MAX_LISTED = 15;
const MAX_CAUSES = 8;
/** Beyond this many, a lane's rows are only named. */
const MAX_TABLE_ROWS = 40;

const nameOf = (row: Reported): Phrase => ({ code: `${row.name} ${row.new ?? row.old}`.trim() });
const moveOf = (row: Reported): Phrase => ({ code: `${row.name} ${versionsText(row)}` });

function findingItems(row: Reported, findings = row.findings): Text[] {
  return findings.map((finding) => {
    const { level, accepted, message } = finding;
    const place = placeOf(finding);
    const word = accepted ? `${level}, accepted` : level === 'high' ? { strong: level } : level;
    return [word, `: ${message}`, ...(place === null ? [] : [' ', { code: place }])];
  });
}

const diffsIn = (rows: Reported[]): Block[] =>
  rows.flatMap(({ name: path, findings }) =>
    findings.flatMap((each): Block[] => (each.diff ? [{ kind: 'diff', path, lines: diffLinesOf(each) }] : [])),
  );

function decisionBlocks([lead, ...others]: Bundle<Reported>, { linkTo }: QueueReport): Block[] {
  const rows = [lead, ...others];
  const besides = (row: Reported) =>
    reasonsOf(
      row,
      attentionOf(row).filter((each) => each !== 'finding'),
    );
  const items = rows.flatMap((row) => [...findingItems(row, standingFindings(row)), ...besides(row)]);
  const uses = rows.flatMap(({ project }) => project?.uses.filter(({ effect }) => effect === 'breaks') ?? []);
  return [
    {
      kind: 'heading',
      text: [moveOf(lead), ...(others.length > 0 ? [', with ', ...inARow(others.map(nameOf), MAX_LISTED)] : [])],
    },
    ...listOf([...new Map(items.map((item) => [JSON.stringify(item), item])).values()]),
    ...diffsIn(rows),
    ...causeBlocks(uses, MAX_CAUSES, linkTo),
  ];
}

function howToDecide({ title }: QueueReport, first: Reported | undefined): Block[] {
  if (!first || title.name === null) return [];
  const command = `tare upgrades --base ${title.old} --approve NAME --note "Why"`;
  return [
    sentence('To approve one, run ', { code: command }, ' on this branch, and commit ', { code: REVIEW_FILE }, '.'),
  ];
}

/** Who decided on what. Approvals that come with the branch stand apart, since its author could have written them. */
function reviews(rows: Reported[]): Block[] {
  const textOf = (row: Reported) =>
    `${reviewText(row)}${isUnshared(row) ? ', not in the review file' : row.review?.addedByBranch ? ', added by this branch' : ''}`;
  return listOf(
    [...groupedBy(rows, textOf)].map(([text, some]): Text => [
      some[0]!.review?.addedByBranch || decisionOf(some[0]!) === 'rejected' ? { strong: text } : text,
      ': ',
      ...inARow(some.map(moveOf), MAX_LISTED),
    ]),
  );
}

function packages(rows: Reported[], buildsOf: (row: Reported) => Reported[]): Block[] {
  // In several items, so that a comment that is too long loses only the last names.
  if (rows.length > MAX_TABLE_ROWS)
    return listOf(
      Array.from({ length: Math.ceil(rows.length / MAX_LISTED) }, (_, at) =>
        inARow(rows.slice(at * MAX_LISTED, (at + 1) * MAX_LISTED).map(moveOf)),
      ),
    );
  const hasSeveralFiles = rows.some((row) => row.lockfiles.join() !== rows[0]!.lockfiles.join());
  const cellsOf = (row: Reported): Text[] => [
    [
      { code: row.name },
      ...(row.direct ? [' (direct)'] : row.via?.length === 1 ? [' via ', { code: row.via[0]! }] : []),
      ...(hasSeveralFiles ? [' in ', { code: row.lockfiles.join(', ') }] : []),
    ],
    [`${versionsText(row)}${isMajor(row) ? ' (major)' : ''}`, kinText(row, buildsOf(row))].filter(Boolean).join(', '),
    `${scopeOf(row)}${row.exempt ? ', exempt' : ''}`,
    ageText(row),
    [outcomeText(row), findingsText(row), apiBreaksToShow(row) > 0 && plural(row.breaking, 'breaking change')]
      .filter(Boolean)
      .join(', '),
  ];
  return tableOf(['Package', 'Versions', 'Scope', 'Age', 'Changes'], rows.map(cellsOf));
}

function notesOf(row: Reported): string[] {
  const own = isUnshared(row) || !row.review;
  const lines = own ? [] : row.review!.lines.map((note) => `${note.path}, ${lineLabel(note)}: ${note.text}`);
  return [(own ? row.verdict : row.review)?.note ?? '', ...lines];
}

/** Each text once, with the rows that have it. */
function remarks(rows: readonly Reported[], texts: (row: Reported) => (string | null)[]): Text[] {
  const all = rows.flatMap((row) => texts(row).flatMap((text) => (text ? { row, text } : [])));
  return [...groupedBy(all, ({ text }) => text)].map(([text, some]) =>
    some.length > MAX_LISTED
      ? `${plural(some.length, 'package')}: ${text}`
      : [...inARow(some.map(({ row }) => nameOf(row))), `: ${text}`],
  );
}

/** What the first lane does not say of the findings and of the project's uses. */
function lesserNews({ rows, linkTo }: QueueReport, urgent: Set<Reported>): Block[] {
  const findings = rows.flatMap((row) => {
    const told = urgent.has(row) ? standingFindings(row) : [];
    return findingItems(
      row,
      row.findings.filter((each) => !told.includes(each)),
    ).map((item) => [nameOf(row), ': ', item].flat());
  });
  const uses = rows.flatMap((row): Block[] => {
    const untold = (row.project ? affectedUses(row.project) : []).filter(({ effect }) =>
      effect === 'breaks' ? !urgent.has(row) : effect !== 'changed',
    );
    return untold.length > 0
      ? [{ kind: 'heading', text: nameOf(row) }, ...causeBlocks(untold, MAX_CAUSES, linkTo)]
      : [];
  });
  return [...listOf(findings), ...uses];
}

function gaps({ rows, title, lockfiles }: QueueReport): Block[] {
  const unread = (row: Reported) =>
    row.project ? [...row.project.unread.map(unreadText), ...checkerGaps(row.project)] : [];
  return listOf([
    ...remarks(rows, (row) => [
      row.new === null ? null : row.notCompared,
      decisionOf(row) && row.error,
      ...row.notes,
      ...unread(row),
    ]),
    ...uncheckedIn(rows).map(([check, names]): Text => [`${check} `, { code: names }]),
    ...(title.name !== null && lockfiles?.length ? [['Read: ', ...inARow(lockfiles.map((code) => ({ code })))]] : []),
  ]);
}

function documentOf(report: QueueReport): Document {
  const { rows, unread, problems } = report;
  const [lanes, { buildsOf }] = [inLanes(rows), withFamilies(rows)];
  const [urgent, quiet, waiting, decided] = [
    lanes.decision.flat(),
    lanes.quiet.flat(),
    lanes.waiting.flat(),
    lanes.decided.flat(),
  ];
  const titled = (lane: keyof typeof lanes, { length }: Reported[]) => `${LANE_TITLES[lane]} (${formatCount(length)})`;
  const isAllThatIsLeft = urgent.length === 0 && report.expectsReviews && quiet.some(needsApproval);
  const sections: (Section & { blocks: Block[] })[] = [
    { title: 'Could not be read', blocks: listOf([...unread, ...problems]) },
    {
      title: titled('decision', urgent),
      blocks: [
        ...lanes.decision.flatMap((bundle) => decisionBlocks(bundle, report)),
        ...howToDecide(report, urgent[0]),
      ],
    },
    {
      title: titled('quiet', quiet),
      isFolded: !isAllThatIsLeft,
      blocks:
        quiet.length === 0
          ? []
          : [
              sentence(checkedSentences(quiet).join(' ')),
              ...(isAllThatIsLeft ? howToDecide(report, quiet[0]) : []),
              ...packages(quiet, buildsOf),
            ],
    },
    { title: titled('waiting', waiting), isFolded: true, blocks: packages(waiting, buildsOf) },
    {
      title: titled('decided', decided),
      isFolded: decided.every((row) => decisionOf(row) === 'approved' && !row.review?.addedByBranch),
      blocks: [
        ...reviews(decided),
        ...listOf(remarks(decided, notesOf)),
        ...diffsIn(decided.filter((row) => row.review?.addedByBranch)),
      ],
    },
    {
      title: 'Advisories',
      isFolded: true,
      blocks: rows.some(({ advisories }) => advisories) ? queueAdvisories(rows) : [],
    },
    { title: 'Other findings and uses', isFolded: true, blocks: lesserNews(report, new Set(urgent)) },
    { title: 'Notes and gaps', isFolded: true, blocks: gaps(report) },
  ];
  const isLookedUp = rows.length === 0 || quiet.length > 0 || rows.some(({ advisories }) => advisories);
  return {
    title: titleText(report.title),
    lead: `${summaryOf(report)}${isLookedUp ? '' : ' Advisories were not checked.'}`,
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}

export function queueMarkdown(report: QueueReport): string {
  const linked = report.linkTo && markdownOf(documentOf(report), Infinity);
  // A link is several times as long as its place, and must not take the room of a row.
  if (linked && Buffer.byteLength(linked) <= MARKDOWN_BYTES) return linked;
  return markdownOf(documentOf({ ...report, linkTo: undefined }));
}
