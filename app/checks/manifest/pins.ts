import type { Comparison } from '../../core/comparison';
import { ecosystemOf } from '../../ecosystems';
import { type MovedPin, movedPins } from '../../model/wrapped';
import { manifestsOf } from '.';
import { dependencyChanges } from './changes';

/** Takes the platform off the name of a build: `@scope/tool-linux-x64-gnu` is of the family `@scope/tool-`. */
function familyIn(name: string, isBuild: (name: string) => boolean): string | null {
  const ends = Array.from(name.matchAll(/[-/]/g), ({ index }) => index);
  const start = ends.find((end, at) => isBuild(`x${name.slice(end, ends[at + 1])}`));
  return start === undefined || !isBuild(name) ? null : name.slice(0, start + 1);
}

/** The exact pins of its dependencies that move from one version to another. */
export async function pinsOf(comparison: Comparison): Promise<MovedPin[]> {
  const { ecosystem } = comparison.new.identity;
  const isBuild = ecosystemOf(ecosystem)?.project?.isPlatformBuild ?? (() => false);
  return movedPins(ecosystem, dependencyChanges(await manifestsOf(comparison)), (name) => familyIn(name, isBuild));
}
