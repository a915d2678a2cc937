// What is available to a project, as text and as Markdown.
import { advisoryLines } from '../model/advisories';
import { standingFindings, unendedChecks } from '../model/attention';
import { checkText } from '../model/checks';
import { installCommand } from '../model/install-commands';
import {
  type Candidate,
  type Choice,
  OFFER_LANE_SENTENCES,
  OFFER_LANE_TITLES,
  type OfferLane,
  type Survey,
  choicesByLane,
  exposureRemark,
  exposureText,
  exposureTitle,
  inRangeAmong,
  neededDoubtText,
  offersAnswer,
  remedyText,
  tiersText,
  withNeeds,
} from '../model/offers';
import { type QueueReading, ageText, brokenUseCount, isMajor, reviewText, versionsText } from '../model/upgrades';
import { formatCount, listed, plural, visible } from '../model/wording';
import { type CommandWith, briefItem, briefOf } from './brief';
import { type Block, type Section, listOf, sentence, tableOf } from './document';
import { markdownOf } from './markdown';
import { placeOf, usesLines } from './queue/parts';

export interface OffersReport extends QueueReading {
  name: string;
  /** By id. */
  rows: Candidate[];
  survey: Survey;
  isTerminal?: boolean | undefined;
}

const titleOf = (row: Candidate) => `${row.name} ${versionsText(row)}`;

const factsOf = (row: Candidate, { lockfiles }: OffersReport) =>
  [
    tiersText(row.offer),
    isMajor(row) && 'major',
    row.dev && 'development',
    ageText(row),
    reviewText(row),
    lockfiles!.length > 1 && row.lockfile,
  ]
    .filter(Boolean)
    .join(', ');

function detailsOf(rows: Choice<Candidate>, { rows: all, isTerminal }: OffersReport): string[] {
  const others = withNeeds(rows, all).filter((row) => row !== rows[0]);
  const isAffected = ({ project }: Candidate) => project?.uses.some(({ effect }) => /break|deprecated/.test(effect));
  return [
    ...(others.length > 0
      ? [`With ${listed(others.map(titleOf))}. ${neededDoubtText(others.filter((row) => !rows.includes(row)))}`.trim()]
      : []),
    ...rows.flatMap((row) => [
      ...advisoryLines(row.advisories),
      ...row.offer.lifts.map(({ id, name }) => `lifts: ${id} in ${name}`),
      ...(isAffected(row) ? usesLines(row, isTerminal) : []),
      ...standingFindings(row).map((each) =>
        [each.level, rows.length > 1 && row.name, placeOf(each), each.message].filter(Boolean).join(': '),
      ),
      ...(row.error === null ? unendedChecks(row).map(checkText) : [row.error]),
    ]),
  ];
}

function lanesOf({ rows }: OffersReport) {
  const lanes = choicesByLane(rows);
  return (Object.keys(OFFER_LANE_TITLES) as OfferLane[]).flatMap((lane) => {
    const choices = lanes.get(lane) ?? [];
    const title = `${OFFER_LANE_TITLES[lane]}: ${formatCount(choices.length)}`;
    return choices.length > 0 ? { lane, title, choices } : [];
  });
}

const inRangeCommand = (choices: Choice<Candidate>[], all: Candidate[]) =>
  installCommand(withNeeds(inRangeAmong(choices.flat(), all), all));

const exposedTitle = ({ length }: unknown[]) => `Open advisories in locked packages: ${formatCount(length)}`;

const openingOf = ({ name, rows, survey, lockfiles, unread, problems }: OffersReport) => [
  `${name}: available upgrades`,
  offersAnswer(rows, survey),
  ...[lockfiles!.length > 0 && `Read: ${lockfiles!.join(', ')}`, exposureRemark(survey)].flatMap((line) => line || []),
  ...unread,
  ...problems,
];

export function offersText(report: OffersReport): string {
  const { rows, survey } = report;
  const indented = (lines: string[]) => lines.map((line) => `    ${line}`);
  const lanes = lanesOf(report).map(({ lane, title, choices }) => {
    const together = lane === 'free' ? inRangeCommand(choices, rows) : '';
    const hasOwnCommand = (own: Choice<Candidate>) => lane !== 'free' || inRangeAmong(own, rows).length === 0;
    return [
      `# ${title}`,
      OFFER_LANE_SENTENCES[lane],
      ...choices.flatMap((own) => [
        `${titleOf(own[0])} (${factsOf(own[0], report)})`,
        ...indented(detailsOf(own, report)),
        ...(hasOwnCommand(own) ? indented(installCommand(withNeeds(own, rows)).split('\n')) : []),
      ]),
      ...(together ? ['To take those that are in range:', ...indented(together.split('\n'))] : []),
    ];
  });
  const exposed = (survey.exposed ?? []).flatMap((pkg) => [
    exposureTitle(pkg),
    ...indented(
      pkg.advisories.flatMap((each) => [exposureText(each), ...indented([remedyText(each)].filter(Boolean))]),
    ),
  ]);
  const lines = [
    ...openingOf(report),
    ...lanes.flatMap((part) => ['', ...part]),
    ...(exposed.length > 0 ? ['', `# ${exposedTitle(survey.exposed!)}`, ...exposed] : []),
  ];
  return `${lines.map(visible).join('\n')}\n`;
}

export function offersBrief(given: OffersReport, commandWith: CommandWith): string {
  const report = { ...given, isTerminal: false };
  const exposed = report.survey.exposed ?? [];
  const lanes = lanesOf(report).map(({ lane, title, choices }) => ({
    title,
    items: choices.map((own) => briefItem(`${titleOf(own[0])} (${factsOf(own[0], report)})`, detailsOf(own, report))),
    weight: lane === 'free' || lane === 'unchecked' ? 1 : 3,
  }));
  const advisories = {
    title: exposedTitle(exposed),
    items: exposed.map((pkg) => briefItem(exposureTitle(pkg), pkg.advisories.map(exposureText))),
    weight: 2,
  };
  const parts = [advisories, ...lanes.toSorted((a, b) => b.weight - a.weight)];
  const omitted = lanes.length > 0 ? [{ what: 'the details, and the commands that install them' }] : [];
  return briefOf({ opening: openingOf(report), parts, omitted }, commandWith);
}

export function offersMarkdown(given: OffersReport): string {
  const report = { ...given, isTerminal: false };
  const { name, rows, survey, unread, problems } = report;
  const code = (text: string): Block[] => (text ? [{ kind: 'code', text }] : []);
  const errorsOf = (own: Candidate[]) => own.reduce((sum, row) => sum + brokenUseCount(row), 0);
  const lanes = lanesOf(report).map(({ lane, title, choices }): Section => {
    const cellsOf = (own: Choice<Candidate>) => [
      own.flatMap((row, at) => [...(at > 0 ? [', '] : []), { code: row.name }]),
      { code: versionsText(own[0]) },
      [errorsOf(own) > 0 ? `${plural(errorsOf(own), 'error')}, ` : '', factsOf(own[0], report)],
    ];
    const told = lane === 'free' || lane === 'unchecked' ? [] : choices;
    return {
      title,
      blocks: [
        sentence(OFFER_LANE_SENTENCES[lane]),
        ...tableOf(['Package', 'Version', 'Facts'], choices.map(cellsOf)),
        ...code(lane === 'free' ? inRangeCommand(choices, rows) : ''),
        ...told.flatMap((own): Block[] => [
          { kind: 'heading', text: { code: titleOf(own[0]) } },
          ...code(detailsOf(own, report).join('\n')),
          ...code(installCommand(withNeeds(own, rows))),
        ]),
      ],
    };
  });
  const exposed = survey.exposed ?? [];
  const advisories = exposed.flatMap((pkg) =>
    pkg.advisories.map((each) => [{ code: exposureTitle(pkg) }, exposureText(each), remedyText(each)]),
  );
  const remarks = [...unread, ...problems];
  return markdownOf({
    title: `${name}: available upgrades`,
    lead: `${offersAnswer(rows, survey)} ${exposureRemark(survey)}`.trim(),
    sections: [
      ...lanes,
      ...(exposed.length > 0
        ? [{ title: exposedTitle(exposed), blocks: tableOf(['Package', 'Advisory', 'Remedy'], advisories) }]
        : []),
      ...(remarks.length > 0 ? [{ title: 'Left out', blocks: listOf(remarks) }] : []),
    ],
  });
}
