import {
  ADVISORY_STATUSES,
  type Advisory,
  NAMESAKE_NOTE,
  basisText,
  fixReachText,
  fixText,
  gradeText,
  queueAdvisoriesText,
} from '../../model/advisories';
import type { Upgrade } from '../../model/upgrades';
import { type Block, type Phrase, type Text, inARow, listOf, phrasesOf, sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

const ADVISORY_COLUMNS = ['Status', 'Advisory', 'Severity', 'Fix', 'Summary'];

function advisoryCells(advisory: Advisory): Text[] {
  const { status, id, aliases, summary, accepted } = advisory;
  return [
    accepted ? `${status}, accepted` : status === 'introduced' ? { strong: status } : status,
    inARow(
      [id, ...aliases].map((code) => ({ code })),
      3,
    ),
    gradeText(advisory),
    fixText(advisory),
    summary && { code: summary },
  ];
}

const placeItems = ({ id, places }: Advisory): Phrase[][] =>
  places.map((place, at) => [
    { code: id },
    at === 0 ? ' is most likely fixed at ' : ' may also be fixed at ',
    ...phrasesOf(placeText(place)),
    ...(place.symbol === null ? [] : [', in ', { code: place.symbol }]),
    `. ${basisText(place)} ${fixReachText(place)}`.trimEnd(),
  ]);

export const advisoriesSection: SectionBuilder = ({ advisories }) => {
  if (!advisories?.length) return null;
  return {
    title: 'Advisories',
    blocks: [
      ...(advisories.some(({ byNameAlone }) => byNameAlone) ? [sentence(NAMESAKE_NOTE)] : []),
      ...tableOf(ADVISORY_COLUMNS, advisories.map(advisoryCells)),
      ...listOf(advisories.flatMap(placeItems)),
    ],
  };
};

/** The same for all the rows of a queue. */
export function queueAdvisories(rows: readonly Upgrade[]): Block[] {
  const all = ADVISORY_STATUSES.flatMap((status) =>
    rows.flatMap((row) => (row.advisories ?? []).flatMap((each) => (each.status === status ? { row, each } : []))),
  );
  const namesakes = [...new Set(all.flatMap(({ row, each }) => (each.byNameAlone ? row.name : [])))];
  return [
    ...(rows.length > 0 ? [sentence(queueAdvisoriesText(rows))] : []),
    ...tableOf(
      ['Package', ...ADVISORY_COLUMNS],
      all.map(({ row, each }) => [{ code: `${row.name} ${row.new ?? row.old}` }, ...advisoryCells(each)]),
    ),
    ...(namesakes.length > 0
      ? [
          sentence(
            ...inARow(
              namesakes.map((code) => ({ code })),
              10,
            ),
            `: ${NAMESAKE_NOTE}`,
          ),
        ]
      : []),
    ...listOf(all.flatMap(({ each }) => placeItems(each).slice(0, 1))),
  ];
}
