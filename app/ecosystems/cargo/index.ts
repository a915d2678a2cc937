import type { Ecosystem } from '../ecosystem';
import { findEntry, manifestText, sharedRoot, withoutRoot } from '../roots';
import { semverOrder } from '../semver-order';

export const cargo: Ecosystem = {
  id: 'cargo',
  title: 'Cargo',
  async recognise(archive) {
    const root = sharedRoot(archive);
    const find = (name: string) => findEntry(archive, root + name);
    const manifest = find('Cargo.toml');
    // An npm package with a Rust part has a Cargo.toml too, but only `cargo package` writes the .orig.
    const isPacked = find('Cargo.toml.orig') && root !== 'package/';
    if (!manifest || (!isPacked && find('package.json'))) return null;
    const { identifyCrate } = await import('./manifest');
    return { ...identifyCrate(manifestText(manifest)), place: withoutRoot(root) };
  },
  compareVersions: semverOrder,
  registry: async () => (await import('./registry')).cargoRegistry,
  manifest: async (entries) => (await import('./manifest')).cargoManifest(entries),
  sourceRules: async () => (await import('./source')).cargoSource,
  lockFormats: async () => (await import('./lockfiles')).cargoLockFormats,
};
