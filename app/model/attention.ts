// Why a row of a queue needs a person's decision. A check that was not asked for, or is not offered, is no reason.
import { isVulnerable } from './advisories';
import { type Check, didNotEnd } from './checks';
import { type Upgrade, brokenUseCount, isMajor } from './upgrades';

/** The most urgent first. */
export const ATTENTION = ['finding', 'advisory', 'breaks', 'check', 'new-dependency', 'major'] as const;
export type Attention = (typeof ATTENTION)[number];

export const standingFindings = ({ findings }: Upgrade) =>
  findings.filter(({ level, accepted }) => level !== 'low' && !accepted);

export const introducedAdvisories = ({ advisories }: Upgrade) =>
  (advisories ?? []).filter((each) => isVulnerable(each) && !each.accepted);

/** A checker's gap elsewhere in the project says nothing of this package. */
export function unendedChecks({ checks, project }: Upgrade): Check[] {
  const isOwnGap = project?.checker?.gaps.some(({ path }) => project.uses.some((use) => use.path === path));
  return checks.filter((check) => didNotEnd(check) && (check.name !== 'checker' || isOwnGap));
}

const TESTS: Record<Attention, (row: Upgrade) => boolean> = {
  finding: (row) => standingFindings(row).length > 0,
  advisory: (row) => introducedAdvisories(row).length > 0,
  breaks: (row) => brokenUseCount(row) > 0,
  check: (row) => row.error !== null || unendedChecks(row).length > 0,
  'new-dependency': (row) => row.direct === true && row.change === 'added',
  major: (row) => row.direct === true && isMajor(row),
};

export const attentionOf = (row: Upgrade): Attention[] => ATTENTION.filter((reason) => TESTS[reason](row));

/** Breaks in a package's API matter only where nothing better is known of the project's own uses. */
export function apiBreaksToShow({ breaking, project }: Upgrade): number {
  const isKnown = project?.searched && (project.uses.length === 0 || project.checker?.status === 'done');
  return isKnown ? 0 : breaking;
}
