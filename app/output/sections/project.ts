// "Your code". It names places in the project, and only a checker's message on a terminal quotes them.
import { causeTitle, causesOf, checkerGaps, checkerSentence, messageLines, placesOf } from '../../model/causes';
import {
  EFFECT_WORDS,
  type ProjectPlace,
  type Reach,
  type Use,
  affectedUses,
  dynamicLoadText,
  impactSentence,
  placeInProject,
  reachSentence,
  unreadText,
} from '../../model/project';
import { formatCount, plural } from '../../model/wording';
import { type Block, inARow, listOf, oneLine, sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

/** A pull-request comment has no room for more rows of one kind. */
const BRIEF_ROWS = 40;

function firstOf<Row>(rows: Row[], limit: number, noun: string, draw: (shown: Row[]) => Block[]): Block[] {
  const rest = rows.length - limit;
  return [...draw(rows.slice(0, limit)), ...(rest > 0 ? [sentence(`And ${plural(rest, `more ${noun}`)}.`)] : [])];
}

const BRIEF_PLACES = 10;

/** The address of a line of the project, on the host of its repository. */
export type LinkTo = (place: ProjectPlace) => string;

export function causeBlocks(uses: readonly Use[], limit: number, linkTo?: LinkTo): Block[] {
  const links = new Map(linkTo && uses.map((use) => [placeInProject(use), linkTo(use)]));
  return firstOf(causesOf(uses), limit, 'cause', (shown) => [
    ...tableOf(
      ['Effect', 'Cause', 'In your code', 'In the package'],
      shown.map((cause) => {
        const [{ errorCode, declared }] = cause.uses as [Use];
        return [
          cause.effect === 'breaks' ? { strong: 'breaks' } : EFFECT_WORDS[cause.effect],
          [{ code: oneLine(causeTitle(cause)) }, errorCode ? ` (${errorCode})` : ''],
          inARow(
            placesOf(cause).map((code) => ({ code, href: links.get(code) })),
            limit === Infinity ? limit : BRIEF_PLACES,
          ),
          declared ? placeText(declared) : '',
        ];
      }),
    ),
    ...shown.flatMap(({ effect, uses: [first] }): Block[] =>
      first!.declaration && effect === 'breaks'
        ? [{ kind: 'diff', path: first!.symbol, lines: first!.declaration.lines }]
        : [],
    ),
  ]);
}

function reachBlocks(reach: Reach, limit: number): Block[] {
  const routes = firstOf(
    reach.files.flatMap((file) => file.routes),
    limit,
    'definition',
    (shown) =>
      tableOf(
        ['Reached', 'Lines', 'One path to it'],
        shown.map(({ from, through, to, lines }) => [
          placeText(to),
          formatCount(lines),
          { code: [placeInProject(from), ...through].join(' → ') },
        ]),
      ),
  );
  const dynamic = firstOf(reach.dynamic, limit, 'place', (shown) => listOf(shown.map(dynamicLoadText)));
  return [...(reach.running > 0 ? [sentence(reachSentence(reach)), ...routes] : []), ...dynamic];
}

const messageBlocks = (uses: readonly Use[]) =>
  causesOf(uses).flatMap((cause): Block[] => {
    const text = messageLines(cause).join('\n');
    return text === '' ? [] : [{ kind: 'code', text: `${placesOf(cause)[0]}: ${text}` }];
  });

export const projectSection: SectionBuilder = ({ project, complete, isTerminal }) => {
  if (!project) return null;
  const limit = complete ? Infinity : BRIEF_ROWS;
  return {
    title: 'Your code',
    blocks: [
      sentence(impactSentence(project)),
      ...causeBlocks(affectedUses(project), limit),
      ...(isTerminal ? messageBlocks(affectedUses(project)) : []),
      ...firstOf(project.unread, limit, 'file', (shown) => listOf(shown.map(unreadText))),
      ...(project.reach && project.uses.length > 0 ? reachBlocks(project.reach, limit) : []),
      ...firstOf(checkerGaps(project), limit, 'gap', listOf),
      ...[checkerSentence(project), ...project.notes].flatMap((note) => (note === null ? [] : sentence(note))),
    ],
  };
};
