// What `--fail-on breaking` fails on.
import { type ApiResult, promisedStep } from '../analysis/api';
import type { Comparison } from '../engine/comparison';
import { type ProjectImpact, brokenUses, placeInProject } from '../model/project';

/** One line for each reason to fail: a broken use, or, where no project was searched, a break that was not announced. */
export function gatedBreaks(
  comparison: Comparison,
  { api, degraded }: ApiResult,
  impact: ProjectImpact | null,
): string[] {
  if (impact?.searched)
    return [
      ...brokenUses(impact).map((use) => `breaks: ${placeInProject(use)}: ${use.symbol}: ${use.detail}`),
      ...impact.unread.flatMap(({ path, reason, stopped }) => (stopped ? `not checked: ${path}: ${reason}` : [])),
    ];
  const step = promisedStep(comparison.old.identity.version, comparison.new.identity.version);
  if (step === null) return [];
  return [
    ...api.flatMap(({ breaking, symbol, change, detail }) =>
      breaking ? `breaking in a ${step} release: ${symbol}: ${detail ?? change}` : [],
    ),
    ...degraded.flatMap(({ path, reason }) => (path === null ? `not checked: ${reason}` : [])),
  ];
}
