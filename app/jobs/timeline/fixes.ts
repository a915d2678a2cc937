import { type AdvisorySource, openAdvisories } from '../../advisories';
import { checkText, didNotEnd } from '../../model/checks';
import type { Options } from '../../registry/catalogue';
import type { ReleaseRange } from './range';

/** Gives each release of the timeline the advisories that affect the one that it was made from, and not itself. */
export async function markFixes(
  { sides, timeline }: ReleaseRange,
  source: AdvisorySource,
  options: Options,
): Promise<void> {
  const origin = sides.old.origin!;
  const versions = [origin.version, ...timeline.releases.map(({ version }) => version)];
  const { affecting, check } = await openAdvisories(source, options)(origin, versions);
  if (didNotEnd(check)) timeline.advisoriesGap = checkText(check);
  if (!affecting) return;
  const idsAt = (version: string) => affecting.get(version)!.map(({ id }) => id);
  let [onMainLine, last] = [origin.version, origin.version];
  for (const release of timeline.releases) {
    const left = idsAt(release.version);
    release.fixes = idsAt(release.backport ? last : onMainLine).filter((id) => !left.includes(id));
    last = release.version;
    if (!release.backport) onMainLine = last;
  }
}
