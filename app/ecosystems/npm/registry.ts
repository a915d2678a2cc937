import satisfies from 'semver/functions/satisfies.js';
import type { Registry } from '../registry';

/** Admits nothing that npm would read as a git repository, a folder or an address: fetching those can run scripts. */
const NAME = /^(?:@[\w~-][\w.~-]*\/[\w~-]|[a-z\d~-])[\w.~!*'()-]*$/i;
const MAX_NAME_LENGTH = 214;

export const npmRegistry: Registry = {
  prefix: 'npm',
  installCommand: /^(?:\$ )?(?:npm|pnpm|yarn|bun) (?:install|add|i) (?:-\S+ )*/,
  purlType: 'npm',
  namespaceSeparator: '/',
  normalise: (name) => (name.length <= MAX_NAME_LENGTH && NAME.test(name) ? name : null),
  satisfies: (version, range) => satisfies(version, range, { loose: true }),
  isPublic: async (url) => (await import('./npmrc')).isPublicRegistry(url),
  locksFileAddresses: true,
  routedBy: (name) => (name.startsWith('@') ? name.split('/')[0]! : ''),
  setUp: async (...args) => (await import('./npmrc')).npmSetup(...args),
  list: async (...args) => (await import('./packument')).listPackument(...args),
};
