import compareLoose from 'semver/functions/compare-loose.js';
import valid from 'semver/functions/valid.js';
import type { Ecosystem } from '../ecosystem';
import { versionOrder } from '../roots';
import { npmLayout } from './layout';

export const npm: Ecosystem = {
  id: 'npm',
  title: 'npm',
  recognise: npmLayout,
  compareVersions: versionOrder((version) => valid(version, { loose: true }), compareLoose),
  registry: async () => (await import('./registry')).npmRegistry,
};
