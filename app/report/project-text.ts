import { EFFECT_WORDS, type ProjectImpact, impactSentence, placeInProject, reachSentence } from '../model/project';

/** "Your code", for a terminal. */
export function projectLines(impact: ProjectImpact): string[] {
  const { uses, unread, reach, notes } = impact;
  return [
    impactSentence(impact),
    ...uses.flatMap((use) =>
      use.effect === 'none' ? [] : `${placeInProject(use)}: ${EFFECT_WORDS[use.effect]}: ${use.symbol}: ${use.detail}`,
    ),
    ...unread.map(({ path, reason }) => `not read: ${path}: ${reason}`),
    ...(reach?.running && uses.length > 0 ? [reachSentence(reach)] : []),
    ...(reach?.dynamic ?? []).map((each) => `dynamic loading: ${placeInProject(each)} in the ${each.in} ${each.how}`),
    ...notes,
  ];
}
