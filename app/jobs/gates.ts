// What `--fail-on` fails on. A gate passes only on checks that ended.
import { type Advisory, NAMESAKE_NOTE, advisoryText, isVulnerable } from '../model/advisories';
import { type Check, type CheckName, checkText, didNotEnd } from '../model/checks';
import { type Finding, LEVELS, isAtLeast, withAdvice } from '../model/insights';
import type { Gate } from '../model/jobs';
import { type ProjectImpact, brokenUses, effectText, placeInProject } from '../model/project';
import { type Step, promisesNoBreak } from '../model/releases';
import { plural } from '../model/wording';

/** A comparison or a row of a queue. */
export interface Gated {
  /** The new version. */
  new: string | null;
  step: Step | null;
  findings: readonly Finding[];
  /** What breaks in the API, in words. */
  breaks: string[];
  checks: readonly Check[];
  project: ProjectImpact | null;
  advisories: readonly Advisory[] | null;
}

function findingText(finding: Finding): string {
  const { level, path, places = [] } = finding;
  const others = places.length > 1 ? ` (and ${plural(places.length - 1, 'more place')})` : '';
  return `${level}: ${path === null ? '' : `${path}${others}: `}${withAdvice(finding)}`;
}

/** With a project, a broken use. Without one, a break that the version number does not announce. */
function breaksOf({ breaks, project, step, new: version }: Gated): { reasons: string[]; needs: CheckName[] } {
  if (project?.searched) {
    const reasons = brokenUses(project).map((use) => `breaks: ${placeInProject(use)}: ${effectText(use)}`);
    return { reasons, needs: project.uses.length > 0 ? ['impact', 'api'] : ['impact'] };
  }
  // A manifest that cannot be read has no version, and so announces nothing.
  if (!promisesNoBreak(step)) return { reasons: [], needs: version === null ? ['impact', 'api'] : ['impact'] };
  return { reasons: breaks.map((what) => `breaking in a ${step} release: ${what}`), needs: ['impact', 'api'] };
}

/** One line for each reason to fail. */
export function gateFailures(gated: Gated, gates: readonly Gate[]): string[] {
  const level = LEVELS.findLast((each) => gates.includes(each));
  const { reasons = [], needs = [] } = gates.includes('breaking') ? breaksOf(gated) : {};
  const advisories = gates.includes('vulnerable') ? (gated.advisories ?? []).filter(isVulnerable) : null;
  const needed = [...needs, ...(level ? ['findings', 'origin'] : []), ...((advisories ?? level) ? ['advisories'] : [])];
  return [
    ...gated.findings.filter((finding) => level && isAtLeast(finding.level, level)).map(findingText),
    ...reasons,
    ...(advisories ?? []).map((each) => `${advisoryText(each)}${each.byNameAlone ? ` — ${NAMESAKE_NOTE}` : ''}`),
    ...gated.checks.filter((check) => needed.includes(check.name) && didNotEnd(check)).map(checkText),
  ];
}
