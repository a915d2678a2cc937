import { ecosystemOf } from '../../ecosystems';
import type { Comparison } from '../../core/comparison';
import type { Snapshot } from '../../core/snapshot';
import { causeOf } from '../../model/errors';
import { oncePer } from '../../model/once';
import type { Sides } from '../../model/report';
import { type Manifest, emptyManifest } from '../../ecosystems/manifest';

async function manifestOf({ identity, entries, artifact }: Snapshot): Promise<Manifest> {
  try {
    return (await ecosystemOf(identity.ecosystem)?.manifest?.(entries, artifact.origin)) ?? emptyManifest();
  } catch (error) {
    return { ...emptyManifest(), problems: [{ path: null, reason: causeOf(error).split('\n')[0]! }] };
  }
}

export const manifestsOf = oncePer(async (comparison: Comparison): Promise<Sides<Manifest>> => {
  return { old: await manifestOf(comparison.old), new: await manifestOf(comparison.new) };
});
