// What a language's own checker says of one upgrade, and how that joins Tare's own reading of the project.
import { type CheckerRun, type ProjectImpact, type Use, inUseOrder, placeInProject, rankOfEffect } from './project';

export interface UpgradeAnswer {
  /** The name of the project's folder. */
  project: string;
  checker: CheckerRun;
  uses: Use[];
  /** The files whose uses of the package the checker can clear. */
  covered: string[];
  notes: string[];
}

/** A checker that failed leaves unchecked all that the project may import. */
export function refusalOf(
  name: CheckerRun['name'],
  status: CheckerRun['status'],
  reason: string,
  direct: boolean | null,
): CheckerRun {
  const gaps = status === 'failed' && direct !== false ? [{ path: null, reason, blocks: true }] : [];
  return { name, status, reason, gaps };
}

const ACCEPTED = 'its declaration changed, and the checker accepts this use';

/** `own` is null where Tare's own reading has not looked, as for a package that the upgrade removes. */
export function withAnswer(own: ProjectImpact | null, answer: UpgradeAnswer | undefined): ProjectImpact | null {
  const unchecked = (use: Use): Use => ({ ...use, checker: null });
  if (!answer) return own && { ...own, uses: own.uses.map(unchecked), checker: null };
  const { project: name, checker, uses: found, notes } = answer;
  if (!own && found.length === 0 && !checker.gaps.some(({ blocks }) => blocks)) return null;
  const covered = new Set(answer.covered);
  const worstAt = (uses: readonly Use[]) =>
    new Map(
      uses
        .toSorted(inUseOrder)
        .map((use) => [placeInProject(use), rankOfEffect(use.effect)] as const)
        .reverse(),
    );
  const judged = (own?.uses ?? [])
    .filter((use) => !use.checker)
    .map(unchecked)
    .map((use): Use => {
      if (!covered.has(use.path) || use.byLoader || rankOfEffect(use.effect) > rankOfEffect('deprecated')) return use;
      // The checker has its own list of what is deprecated, under the package that leads where two move together.
      const isDeprecation = use.effect === 'deprecated' && checker.name === 'typescript';
      if (use.effect === 'deprecated') return isDeprecation ? { ...use, effect: 'none', detail: null } : use;
      return { ...use, effect: 'changed', detail: ACCEPTED };
    });
  // Where both speak of one line, the worse word stands, and of two alike the checker's.
  const [ownWorst, foundWorst] = [worstAt(judged), worstAt(found)];
  const uses = [
    ...found.filter((use) => rankOfEffect(use.effect) <= (ownWorst.get(placeInProject(use)) ?? Infinity)),
    ...judged.filter((use) => rankOfEffect(use.effect) < (foundWorst.get(placeInProject(use)) ?? Infinity)),
  ];
  return {
    name,
    reach: null,
    unread: [],
    ...own,
    searched: Boolean(own?.searched) || found.length > 0,
    uses: uses.toSorted(inUseOrder),
    checker,
    notes: [...new Set([...(own?.notes ?? []), ...notes])],
  };
}
