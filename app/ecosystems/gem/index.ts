import { gt, lt, valid } from '@renovatebot/ruby-semver';
import type { Ecosystem } from '../ecosystem';
import { findEntry, versionOrder } from '../roots';

export const gem: Ecosystem = {
  id: 'gem',
  title: 'RubyGems',
  async recognise(archive) {
    const [metadata, data] = ['metadata.gz', 'data.tar.gz'].map((name) => findEntry(archive, name));
    return archive.format === 'tar' && metadata && data
      ? (await import('./layout')).gemLayout(archive, metadata, data)
      : null;
  },
  compareVersions: versionOrder(valid, (a, b) => Number(gt(a, b)) - Number(lt(a, b))),
  registry: async () => (await import('./registry')).gemRegistry,
  manifest: async (entries) => (await import('./manifest')).gemManifest(entries),
  sourceRules: async () => (await import('./source')).gemSource,
  lockFormats: async () => (await import('./lockfiles')).gemLockFormats,
};
