import satisfies from 'semver/functions/satisfies.js';
import type { Registry } from '../registry';

export const cargoRegistry: Registry = {
  prefix: 'crate',
  asksLast: true,
  purlType: 'cargo',
  namespaceSeparator: '/',
  normalise: (name) => (/^[a-z][\w-]{0,63}$/i.test(name) ? name.toLowerCase() : null),
  // A bare version is a caret requirement, and a comma means "and". A whole version is asked for exactly.
  satisfies(version, range) {
    const [requirement = ''] = range.split(';');
    const parts = requirement.split(',').map((part) => part.trim().replace(/^(?=\d+(?:\.\d+)?$)/, '^'));
    return satisfies(version, parts.join(' '), { loose: true });
  },
  isPublic: async ({ host }) => host === (await import('./setup')).PUBLIC_CRATES.host,
  routedBy: () => '',
  setUp: async (...args) => (await import('./setup')).cargoSetup(...args),
  list: async (...args) => (await import('./sparse-index')).listCrate(...args),
};
