// The lines of a project's manifests that a release breaks: a minimum below the release's own, and a feature that is gone.
import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { ecosystemOf } from '../../ecosystems';
import type { Ecosystem } from '../../ecosystems/ecosystem';
import { lineAt, lineOfNeedles } from '../../ecosystems/manifest';
import type { Use } from '../../model/project';
import { floorOf, lostFeaturesOf, runtimeRangesOf } from '../api/demands';
import { manifestsOf } from '../manifest';
import type { ProjectFolder } from './folder';
import type { Declared } from './names';

const broken = (path: string, line: number, symbol: string, detail: string): Use => ({
  path,
  line,
  symbol,
  effect: 'breaks',
  detail,
  declared: null,
  byLoader: true,
});

type Runtime = NonNullable<Ecosystem['runtime']>;

/** The minimum that the project states in a folder. */
function ownMinimumIn(project: ProjectFolder, folder: string, runtime: Runtime) {
  for (const { file, pattern } of runtime.ofProject) {
    const path = posix.join(folder, file);
    const text = (project.files.has(path) && project.text(path)) || '';
    const stated = pattern.exec(text);
    const floor = floorOf(stated?.[1], runtime);
    if (floor) return { path, line: lineAt(text, stated!.index + stated![0].length), range: stated![1]!, floor };
  }
  return undefined;
}

async function minimumsOf(project: ProjectFolder, comparison: Comparison, folders: string[]) {
  const runtime = ecosystemOf(comparison.new.identity.ecosystem)?.runtime;
  if (!runtime) return undefined;
  const ranges = runtimeRangesOf(await manifestsOf(comparison), runtime);
  const [before, after] = [floorOf(ranges.old, runtime), floorOf(ranges.new, runtime)];
  const own = [...new Set(folders)].map((folder) => ownMinimumIn(project, folder, runtime));
  return after ? { runtime: runtime.name, needed: ranges.new!, before, after, own } : undefined;
}

/** The name of the runtime, if the project states a minimum in each of the folders that is enough for the new version. */
export async function metRuntimeOf(project: ProjectFolder, comparison: Comparison, folders: string[]) {
  const minimums = await minimumsOf(project, comparison, folders);
  return minimums?.own.every((own) => own && minimums.after.compare(own.floor) <= 0) ? minimums.runtime : undefined;
}

/** A minimum that the old version did not meet either is no news. */
export async function unmetMinimums(project: ProjectFolder, comparison: Comparison, folders: string[]): Promise<Use[]> {
  const minimums = await minimumsOf(project, comparison, folders);
  if (!minimums) return [];
  const { runtime, needed, before, after } = minimums;
  return minimums.own.flatMap((own) => {
    if (!own || after.compare(own.floor) <= 0 || (before && before.compare(own.floor) > 0)) return [];
    const detail = `${comparison.new.identity.name} now needs ${needed}, and the project allows ${own.range}`;
    return broken(own.path, own.line, runtime, detail);
  });
}

export async function lostFeatureUses(
  project: ProjectFolder,
  comparison: Comparison,
  declared: Declared[],
): Promise<Use[]> {
  const lost = new Set(lostFeaturesOf(await manifestsOf(comparison)));
  const uses = declared.flatMap(({ name, path, features = [] }) =>
    features
      .filter((feature) => lost.has(feature))
      .map((feature) => {
        const line = lineOfNeedles(project.text(path)!, name, feature) ?? 1;
        return broken(path, line, `${name}/${feature}`, 'the feature is gone');
      }),
  );
  return [...new Map(uses.map((use) => [`${use.path} ${use.symbol}`, use])).values()];
}
