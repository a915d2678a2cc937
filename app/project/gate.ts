// What `--fail-on breaking` fails on.
import { type ProjectImpact, brokenUses, effectText, placeInProject } from '../model/project';
import { promisedStep } from '../model/promised-step';
import type { Degraded, Sides } from '../model/report';

export interface GatedUpgrade extends Sides<string | null> {
  /** What breaks in the API, in words. */
  breaks: string[];
  degraded: readonly Degraded[];
  project: ProjectImpact | null;
}

/** One line for each reason to fail: a broken use, or, where no project was searched, a break that was not announced. */
export function gatedBreaks({ breaks, degraded, project, ...versions }: GatedUpgrade): string[] {
  const unread =
    project?.unread.flatMap(({ path, reason, stopped }) => (stopped ? `not checked: ${path}: ${reason}` : [])) ?? [];
  if (project?.searched)
    return [...brokenUses(project).map((use) => `breaks: ${placeInProject(use)}: ${effectText(use)}`), ...unread];
  const step = promisedStep(versions.old, versions.new);
  if (step === null) return unread;
  return [
    ...breaks.map((what) => `breaking in a ${step} release: ${what}`),
    ...degraded.flatMap(({ path, stage, reason }) =>
      stage === 'api' && path === null ? `not checked: ${reason}` : [],
    ),
    ...unread,
  ];
}
