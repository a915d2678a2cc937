import type { Ecosystem } from '../ecosystem';
import { semverOrder } from '../semver-order';
import { npmLayout } from './layout';

export const npm: Ecosystem = {
  id: 'npm',
  title: 'npm',
  recognise: npmLayout,
  compareVersions: semverOrder,
  registry: async () => (await import('./registry')).npmRegistry,
  manifest: async (entries) => (await import('./manifest')).npmManifest(entries),
  sourceRules: async () => (await import('./source')).npmSource,
  lockFormats: async () => (await import('./lockfiles')).npmLockFormats,
};
