import { satisfies } from '@renovatebot/pep440';
import type { Registry } from '../registry';
import { normaliseName } from './names';
import { pypiVariants } from './variants';

/** Without the marker, comment or hashes that follow it in a requirements file. */
const bare = (requirement: string) => requirement.replace(/[;#\\].*|\s--.*|[()]/gs, '').trim();

export const pypiRegistry: Registry = {
  prefix: 'pypi',
  installCommand: /^(?:\$ )?(?:pip3?|uv|uv pip|poetry) (?:install|add|i) (?:-\S+ )*/,
  purlType: 'pypi',
  namespaceSeparator: '/',
  readRequirement(text) {
    const [, name, range] = /^([\w.-]+)\s*(?:\[[^\]]*\]\s*)?((?:[=~!]=|[<>]).+)$/.exec(bare(text)) ?? [];
    return name && range ? { name, version: /[*,]/.test(range) ? range : range.replace(/^===?\s*/, '') } : null;
  },
  normalise: normaliseName,
  satisfies(version, range) {
    const specifiers = bare(range);
    return specifiers === '' || specifiers === '*' || satisfies(version, specifiers, { prereleases: true });
  },
  isPublic: async ({ host }) => host === (await import('./setup')).PUBLIC_PYPI.host,
  setUp: async (...args) => (await import('./setup')).pypiSetup(...args),
  list: async (...args) => (await import('./simple')).listProject(...args),
  variants: pypiVariants,
};
