import type { Ecosystem } from '../ecosystem';
import { escapeRegExp } from '../manifest';
import { findEntry, manifestText, sharedRoot, withoutRoot } from '../roots';
import { CARET_SEMVER } from '../versions';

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
  ...CARET_SEMVER,
  registry: async () => (await import('./registry')).cargoRegistry,
  manifest: async (entries) => (await import('./manifest')).cargoManifest(entries),
  sourceRules: async () => (await import('./source')).cargoSource,
  manifestName: /^Cargo\.toml(?:\.orig)?$/,
  runtime: {
    name: 'Rust',
    field: 'Rust version',
    ofProject: [{ file: 'Cargo.toml', pattern: /^rust-version ?= ?["']([^"']*)/m }],
  },
  project: {
    lockFormats: async () => (await import('./lockfiles')).cargoLockFormats,
    installFiles: async () => (await import('./install-files')).cargoInstallFiles,
    lockfileName: /^Cargo\.lock$/,
    looksLocked: (_, start) => /^\[\[package\]\]/m.test(start),
    configuration: ['.cargo/config', '.cargo/config.toml'],
    locksOwnPackages: true,
    // Code in Rust cannot name a crate that it does not declare.
    hidesIndirect: () => true,
    users: {
      files: /\.rs$/,
      // A crate that ends in -sys or -src is there to be linked.
      patternOf: (name) =>
        /[-_](?:sys|src)$/.test(name) ? null : new RegExp(`\\b${escapeRegExp(name.replaceAll('-', '_'))}\\b`),
    },
  },
};
