// The lines of a project's manifests that a release breaks: a minimum below the release's own, and a feature that is gone.
import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { ecosystemOf } from '../../ecosystems';
import { lineAt, lineOfNeedles } from '../../ecosystems/manifest';
import type { Use } from '../../model/project';
import { floorOf, lostFeaturesOf, runtimeRangesOf } from '../api/demands';
import { manifestsOf } from '../manifest';
import type { ProjectFolder } from './folder';

const broken = (path: string, line: number, symbol: string, detail: string): Use => ({
  path,
  line,
  symbol,
  effect: 'breaks',
  detail,
  declared: null,
  byLoader: true,
});

/** A minimum that the old version did not meet either is no news. `folders` are those of the row's lockfiles. */
export async function unmetMinimums(project: ProjectFolder, comparison: Comparison, folders: string[]): Promise<Use[]> {
  const { ecosystem, name } = comparison.new.identity;
  const runtime = ecosystemOf(ecosystem)?.runtime;
  if (!runtime?.ofProject) return [];
  const ranges = runtimeRangesOf(await manifestsOf(comparison), runtime);
  const [before, after] = [floorOf(ranges.old, runtime), floorOf(ranges.new, runtime)];
  const { file, pattern } = runtime.ofProject;
  return [...new Set(folders)].flatMap((folder) => {
    const path = posix.join(folder, file);
    const text = (project.files.has(path) && project.text(path)) || '';
    const stated = pattern.exec(text);
    const own = floorOf(stated?.[1], runtime);
    if (!own || !after || after.compare(own) <= 0 || (before && before.compare(own) > 0)) return [];
    const detail = `${name} now needs ${ranges.new}, and the project allows ${stated![1]}`;
    return broken(path, lineAt(text, stated!.index + stated![0].length), runtime.name, detail);
  });
}

export async function lostFeatureUses(project: ProjectFolder, comparison: Comparison): Promise<Use[]> {
  const { ecosystem, name } = comparison.new.identity;
  const lost = new Set(lostFeaturesOf(await manifestsOf(comparison)));
  const kinds = (lost.size > 0 && (await ecosystemOf(ecosystem)?.project?.installFiles?.())) || [];
  return kinds.flatMap(({ path: paths, read }) =>
    project.pathsLike(paths).flatMap((path) => {
      const text = project.text(path) ?? '';
      if (!text.includes(name!)) return [];
      const enabled = read(text).declarations?.flatMap((each) => (each.name === name && each.features) || []) ?? [];
      return [...new Set(enabled)]
        .filter((feature) => lost.has(feature))
        .map((feature) =>
          broken(path, lineOfNeedles(text, name!, feature) ?? 1, `${name}/${feature}`, 'the feature is gone'),
        );
    }),
  );
}
