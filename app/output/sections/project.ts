// "Your code". It names places in the project, and never quotes them.
import {
  EFFECT_WORDS,
  type ProjectImpact,
  type Reach,
  affectedUses,
  dynamicLoadText,
  effectText,
  impactSentence,
  placeInProject,
  reachSentence,
  unreadText,
} from '../../model/project';
import { formatCount, plural } from '../../model/wording';
import { type Block, listOf, oneLine, sentence, tableOf } from '../document';
import { type SectionBuilder, placeText } from './section';

/** A pull-request comment has no room for more rows of one kind. */
const BRIEF_ROWS = 40;

function firstOf<Row>(rows: Row[], limit: number, noun: string, draw: (shown: Row[]) => Block[]): Block[] {
  const rest = rows.length - limit;
  return [...draw(rows.slice(0, limit)), ...(rest > 0 ? [sentence(`And ${plural(rest, `more ${noun}`)}.`)] : [])];
}

function usesBlocks(project: ProjectImpact, limit: number): Block[] {
  return firstOf(affectedUses(project), limit, 'use', (shown) =>
    tableOf(
      ['Effect', 'Use', 'In your code', 'In the package'],
      shown.map((use) => [
        use.effect === 'breaks' ? { strong: 'breaks' } : EFFECT_WORDS[use.effect],
        { code: oneLine(effectText(use)) },
        { code: placeInProject(use) },
        use.declared ? placeText(use.declared) : '',
      ]),
    ),
  );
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

export const projectSection: SectionBuilder = ({ project, complete }) => {
  if (!project) return null;
  const limit = complete ? Infinity : BRIEF_ROWS;
  return {
    title: 'Your code',
    blocks: [
      sentence(impactSentence(project)),
      ...usesBlocks(project, limit),
      ...firstOf(project.unread, limit, 'file', (shown) => listOf(shown.map(unreadText))),
      ...(project.reach && project.uses.length > 0 ? reachBlocks(project.reach, limit) : []),
      ...project.notes.map((note) => sentence(note)),
    ],
  };
};
