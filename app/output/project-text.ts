import {
  EFFECT_WORDS,
  type ProjectImpact,
  effectText,
  impactSentence,
  placeInProject,
  reachSentence,
} from '../model/project';

/** The uses that are affected, and the files that were not read. */
export function affectedLines({ uses, unread }: ProjectImpact): string[] {
  return [
    ...uses.flatMap((use) =>
      use.effect === 'none' ? [] : `${placeInProject(use)}: ${EFFECT_WORDS[use.effect]}: ${effectText(use)}`,
    ),
    ...unread.map(({ path, reason }) => `not read: ${path}: ${reason}`),
  ];
}

/** "Your code", for a terminal. */
export function projectLines(impact: ProjectImpact): string[] {
  const { uses, reach, notes } = impact;
  return [
    impactSentence(impact),
    ...affectedLines(impact),
    ...(reach?.running && uses.length > 0 ? [reachSentence(reach)] : []),
    ...(reach?.dynamic ?? []).map((each) => `dynamic loading: ${placeInProject(each)} in the ${each.in} ${each.how}`),
    ...notes,
  ];
}
