// What the search for an upgrade's purpose starts from. It is plain data, so that any thread can hold the comparison.
import { analyse } from '../../checks';
import { pinsOf } from '../../checks/manifest/pins';
import { claimsOf } from '../../checks/repository/claims';
import { type Comparison, isDowngrade } from '../../core/comparison';
import type { Artifact, Origin } from '../../model/artifact';
import type { AboutSides } from '../../model/ipc/purpose';
import type { Request } from '../../model/releases';
import { type Sides, bySide } from '../../model/report';
import type { Pool } from '../../platform/threads/pool';
import type { Options } from '../../registry/catalogue';
import type { PurposeJobs } from './purpose.thread';

export interface About extends AboutSides {
  artifacts: Sides<Artifact>;
}

/** How other packages are fetched and read. */
export interface Means {
  network: Options;
  run: Pool<PurposeJobs>['run'];
}

export async function aboutOf(comparison: Comparison): Promise<About> {
  const later = isDowngrade(comparison) ? 'old' : 'new';
  return {
    artifacts: bySide(comparison, ({ artifact }) => artifact),
    identities: bySide(comparison, ({ identity }) => identity),
    later,
    claims: await claimsOf(comparison[later]),
    hasNotes: (await analyse(comparison)('contents')).releaseNotes !== null,
    pins: await pinsOf(comparison),
  };
}

/** Another release of the same package, from the registry that this one came from and from no other. */
export const requestBeside = ({ ecosystem, name, registry }: Origin, version: string | null): Request => ({
  ecosystem,
  name,
  version,
  sources: { locked: registry },
});
