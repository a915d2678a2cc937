import { compare, valid } from '@renovatebot/pep440';
import type { Ecosystem } from '../ecosystem';
import { versionOrder } from '../roots';
import { pypiLayout } from './layout';

export const pypi: Ecosystem = {
  id: 'pypi',
  title: 'PyPI',
  recognise: pypiLayout,
  compareVersions: versionOrder(valid, compare),
  registry: async () => (await import('./registry')).pypiRegistry,
  manifest: async (entries) => (await import('./manifest')).pypiManifest(entries),
  sourceRules: async () => (await import('./source')).pypiSource,
  lockFormats: async () => (await import('./lockfiles')).pypiLockFormats,
};
