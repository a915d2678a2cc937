import type { Registry } from '../registry';
import { flavourOf, isSnapshot, satisfies } from './versions';

export const mavenRegistry: Registry = {
  prefix: 'maven',
  asksLast: true,
  purlType: 'maven',
  namespaceSeparator: ':',
  readRequirement(text) {
    const [, name, version] = /^([\w-]+\.[\w.-]+:[\w.-]+):(\d[\w.+-]*)$/.exec(text) ?? [];
    return name && version ? { name, version } : null;
  },
  // The search sites all have this form of address.
  readPage({ pathname }) {
    const [, group, artifact, version] = /^\/artifact\/([\w.-]+)\/([\w.-]+)(?:\/([\w.+-]+))?/.exec(pathname) ?? [];
    return group ? { name: `${group}:${artifact}`, version: version && /\d/.test(version) ? version : null } : null;
  },
  normalise: (name) => (/^[\w-]+(?:\.[\w-]+)*:\w[\w.-]*$/.test(name) ? name : null),
  isSnapshot,
  flavourOf,
  satisfies,
  isPublic: async ({ host }) => host === (await import('./setup')).CENTRAL.host,
  setUp: async (...args) => (await import('./setup')).mavenSetup(...args),
  list: async (...args) => (await import('./repository')).listArtifact(...args),
  release: async (...args) => (await import('./repository')).artifactRelease(...args),
  variants: {
    ofLocal: (fileName) => {
      const extension = /\.([jawe]ar)$/i.exec(fileName)?.[1];
      return extension && !fileName.includes('-sources') ? `binary.${extension.toLowerCase()}` : 'sources.jar';
    },
    rank: (variant) => Number(variant !== 'sources.jar'),
    distance: (a, b) => Number(a !== b),
    builtAs: (variant) => (variant === 'sources.jar' ? 'binary' : undefined),
    kind: (variant) => variant.replace(/\.\w+$/, ''),
  },
};
