import { satisfies } from '@renovatebot/ruby-semver';
import type { Registry } from '../registry';

export const gemRegistry: Registry = {
  prefix: 'gem',
  asksLast: true,
  purlType: 'gem',
  namespaceSeparator: '/',
  normalise: (name) => (/^\w[\w.-]*$/.test(name) ? name : null),
  satisfies,
  isPublic: async ({ host }) => host === (await import('./setup')).PUBLIC_GEMS.host,
  setUp: async (...args) => (await import('./setup')).gemSetup(...args),
  list: async (...args) => (await import('./compact-index')).listGem(...args),
  variants: {
    ofLocal: (fileName) => `${/-\d+\.[\w.]+-([a-z][\w.-]*?)(?: ?\(\d+\))?\.gem$/.exec(fileName)?.[1] ?? 'ruby'}.gem`,
    rank: (variant) => (variant === 'ruby.gem' ? 0 : variant.startsWith('x86_64-linux') ? 1 : 2),
    distance: (a, b) => Number(a !== b),
    kind: (variant) => variant.replace('.gem', ''),
  },
};
