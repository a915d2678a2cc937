import type { Registry } from '../registry';

export const goRegistry: Registry = {
  prefix: 'go',
  asksLast: true,
  purlType: 'golang',
  namespaceSeparator: '/',
  normalise: (name) => (/^[a-z\d-]+(?:\.[a-z\d-]+)+(?:\/[\w~-][\w.~-]*)*$/.test(name) ? name : null),
  // Go has no ranges: a requirement is one version.
  satisfies: (version, range) => version === range,
  isPublic: async ({ host }) => host === (await import('./setup')).PUBLIC_PROXY.host,
  setUp: async (...args) => (await import('./setup')).goSetup(...args),
  list: async (...args) => (await import('./proxy')).listModule(...args),
  release: async (...args) => (await import('./proxy')).moduleRelease(...args),
  hashers: { h1: async (path) => (await import('./proxy')).hashModuleZip(path) },
};
