import { posix } from 'node:path';
import { differInHash, withoutHashes } from '../../core/diff/path-keys';
import type { Comparison } from '../../core/comparison';
import { oncePer } from '../../model/once';
import type { FoldInput } from './input';

const stemOf = (path: string) => posix.basename(path).replace(/(?:\.d)?\.\w{1,5}(?:\.map)?$/, '');

/** No bundler puts a whole digest in a name, but a program may pin one. */
const DIGEST = /[\da-f]{32}/;
/** With what makes it an address, if it is one. */
const REFERENCE = /(?::\/\/)?[\w./@-]+/g;

interface Rename {
  to: string;
  /** The folders that hold a file of the old name, each between slashes. */
  folders: string[];
}

/** By their old names, without folder and extension: the files that changed only the hash in their name. */
const renamesOf = oncePer(({ pairs }: Comparison) => {
  const renames = new Map<string, Rename>();
  for (const { old: before, new: after } of pairs) {
    if (!before || !after || before.path === after.path) continue;
    const [from, to] = [stemOf(before.path), stemOf(after.path)];
    const folder = posix.dirname(before.path);
    if (from === to || DIGEST.test(from) || !differInHash(from, to)) continue;
    if (withoutHashes(folder) !== withoutHashes(posix.dirname(after.path))) continue;
    const known = renames.get(from) ?? { to, folders: [] };
    known.folders.push(posix.normalize(`/${folder}/`));
    // A name that went two ways says nothing about either.
    renames.set(from, { ...known, to: known.to === to ? to : from });
  }
  return renames;
});

/** Only a path to the renamed file follows it: not a bare hash, and not an address on some server. */
function followed(reference: string, renames: Map<string, Rename>): string {
  const start = reference.lastIndexOf('/') + 1;
  const name = reference.slice(start);
  const stem = renames.has(name) ? name : stemOf(name);
  const rename = renames.get(stem);
  if (!rename || /^:?\/\//.test(reference) || (start === 0 && stem === name)) return reference;
  const written = posix.normalize(`/${reference.slice(0, start)}`);
  const leadsThere = rename.folders.some((folder) => folder.endsWith(written) || written.endsWith(folder));
  return leadsThere ? reference.slice(0, start) + rename.to + name.slice(stem.length) : reference;
}

export const chunkNames = {
  kind: 'chunk-names',
  apply(text: string, { comparison }: FoldInput): string {
    const renames = renamesOf(comparison);
    return renames.size === 0 ? text : text.replace(REFERENCE, (reference) => followed(reference, renames));
  },
} as const;
