// A guide to upgrading that the package ships.
import type { Comparison } from '../../core/comparison';
import type { Place } from '../../model/insights';
import { compareWrittenVersions } from './version-order';

const GUIDE =
  /^(?:(?:docs?|documentation|guides?|en|source|src)\/){0,3}([\w. -]{0,30}(?:upgrad(?:e|ing)|migrat(?:e|ion|ing))[\w. -]{0,30}?)\.(?:mdx?|markdown|rst|txt|adoc)$/i;
const MAX_GUIDES = 3;

/** A guide that names a version counts if the upgrade passes that. Any other counts if it changed, or the release is major. */
export function upgradeGuidesOf({ old: before, new: after, pairs }: Comparison, isMajor: boolean): Place[] {
  const [from, to] = [before.identity.version, after.identity.version];
  if (!from || !to || compareWrittenVersions(from, to) >= 0) return [];
  const changed = new Set(pairs.map(({ path }) => path));
  const counts = (path: string) => {
    const name = GUIDE.exec(path)?.[1];
    const version = name?.match(/\d+(?:\.\d+)*/g)?.at(-1);
    if (version)
      return compareWrittenVersions(from, version) < 0 && compareWrittenVersions(version, to.replace(/-.*/, '')) <= 0;
    return name !== undefined && (isMajor || changed.has(path));
  };
  return [...after.entries.keys()]
    .filter(counts)
    .slice(0, MAX_GUIDES)
    .map((path) => ({ side: 'new', path, line: null }));
}
