import type { Entry } from '../archive/entry';
import type { Comparison } from '../engine/comparison';
import type { Snapshot } from '../engine/snapshot';
import { oncePer } from '../model/once';
import type { Sides } from '../model/report';
import { type Manifest, emptyManifest } from './manifest';

const READERS: Record<string, () => Promise<{ readManifest(entries: Map<string, Entry>): Manifest }>> = {
  npm: () => import('../ecosystems/npm/manifest'),
  pypi: () => import('../ecosystems/pypi/manifest'),
};

async function manifestOf({ identity, entries }: Snapshot): Promise<Manifest> {
  return (await READERS[identity.ecosystem ?? '']?.())?.readManifest(entries) ?? emptyManifest();
}

export const manifestsOf = oncePer(async (comparison: Comparison): Promise<Sides<Manifest>> => {
  return { old: await manifestOf(comparison.old), new: await manifestOf(comparison.new) };
});
