import type { Ecosystem } from '../ecosystem';
import { findEntry, jsonIdentity } from '../roots';
import { PEP_440 } from '../versions';

export const conda: Ecosystem = {
  id: 'conda',
  title: 'conda',
  async recognise(outer) {
    const parts = outer.entries.filter(({ path }) => /^(?:info|pkg)-[^/]+\.tar\.zst$/.test(path));
    const isWrapped = outer.format === 'zip' && parts.length === 2 && outer.entries.length <= 3;
    const archive = isWrapped ? await (await import('../inner-archive')).unwrap(outer, parts) : outer;
    const manifest = findEntry(archive, 'info/index.json');
    if (!isWrapped && !(manifest && (findEntry(archive, 'info/files') ?? findEntry(archive, 'info/paths.json'))))
      return null;
    return { ...jsonIdentity(manifest), place: (name) => name, archive };
  },
  ...PEP_440,
};
