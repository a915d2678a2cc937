import type { Registry } from '../registry';
import { isPrerelease, satisfies } from './versions';

export const mavenRegistry: Registry = {
  prefix: 'maven',
  asksLast: true,
  purlType: 'maven',
  namespaceSeparator: ':',
  readRequirement(text) {
    const [, name, version] = /^([\w-]+\.[\w.-]+:[\w.-]+):(\d[\w.+-]*)$/.exec(text) ?? [];
    return name && version ? { name, version } : null;
  },
  normalise: (name) => (/^[\w-]+(?:\.[\w-]+)*:\w[\w.-]*$/.test(name) ? name : null),
  isPrerelease,
  satisfies,
  setUp: async (...args) => (await import('./setup')).mavenSetup(...args),
  list: async (...args) => (await import('./repository')).listArtifact(...args),
  release: async (...args) => (await import('./repository')).artifactRelease(...args),
  variants: {
    ofLocal: (fileName) => (/\.jar$/i.test(fileName) && !fileName.includes('-sources') ? 'binary.jar' : 'sources.jar'),
    rank: (variant) => Number(variant !== 'sources.jar'),
    distance: (a, b) => Number(a !== b),
    kind: (variant) => variant.replace('.jar', ''),
  },
};
