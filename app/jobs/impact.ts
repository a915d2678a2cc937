// What one comparison does to a project: Tare's own reading and the language's checker, asked at the same time.
import { askCheckers } from '../checkers/ask';
import { type Analysed, impactOn } from '../checks/impact';
import type { ProjectFolder } from '../checks/impact/folder';
import type { Comparison } from '../core/comparison';
import type { Snapshot } from '../core/snapshot';
import { withAnswer } from '../model/checker-answer';
import type { OnProgress } from '../model/progress';
import type { ProjectImpact } from '../model/project';
import { readNetworkSettings } from '../registry/settings';

const sideOf = (from: Snapshot) =>
  from.identity.name === null ? null : { name: from.identity.name, version: from.identity.version ?? '', from };

export async function checkedImpact(
  project: ProjectFolder,
  comparison: Comparison,
  analysed: Analysed | Promise<Analysed>,
  { offline, signal, onProgress }: { offline?: boolean; signal?: AbortSignal; onProgress?: OnProgress } = {},
): Promise<ProjectImpact> {
  const settings = readNetworkSettings();
  const { ecosystem } = comparison.new.identity;
  const sides = { old: sideOf(comparison.old), new: sideOf(comparison.new) };
  const question = {
    folder: project.root,
    locks: null,
    moves: ecosystem && sides.old && sides.new ? [{ id: 0, ecosystem, direct: true, lockfiles: null, ...sides }] : [],
    offline: offline ?? settings.offline,
    allowed: Object.values(settings.allowedSources).flat(),
    trustsOld: false,
  };
  const [answers, own] = await Promise.all([
    askCheckers(question, signal, onProgress),
    Promise.resolve(analysed).then((parts) => impactOn(project, comparison, parts)),
  ]);
  const impact = withAnswer(own, answers.get(0))!;
  const isUnused = impact.searched && impact.uses.length === 0;
  const through = isUnused && (await (await import('../checkers/grounds')).chainIn(project, comparison.old.identity));
  return through ? { ...impact, through } : impact;
}
