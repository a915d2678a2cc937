import { posix } from 'node:path';
import { withoutHashes } from '../../diff/path-keys';
import type { Comparison } from '../../engine/comparison';
import { oncePer } from '../../model/once';
import type { Sheet } from './sheet';

const stemOf = (path: string) => posix.basename(path).replace(/(?:\.d)?\.\w{1,5}(?:\.map)?$/, '');

/** Some hashes look like words, so one of the two is enough if the other is not plain lower case. */
function differInHash(from: string, to: string): boolean {
  if (withoutHashes(from) === withoutHashes(to)) return true;
  const [a, b] = [from, to].map((stem) => /^(.*[-.])((?=.*[A-Z\d])[\w-]{8})$/.exec(stem)?.[1]);
  return a !== undefined && a === b && [from, to].some((stem) => withoutHashes(stem) !== stem);
}

/** Old names to new, without folder and extension, of the files that changed only the hash in their name. */
const renamesOf = oncePer(({ pairs }: Comparison) => {
  const renames = new Map<string, string>();
  for (const { old: before, new: after } of pairs) {
    if (!before || !after || before.path === after.path) continue;
    const [from, to] = [stemOf(before.path), stemOf(after.path)];
    if (
      from === to ||
      !differInHash(from, to) ||
      withoutHashes(posix.dirname(before.path)) !== withoutHashes(posix.dirname(after.path))
    )
      continue;
    // A name that went two ways says nothing about either.
    renames.set(from, (renames.get(from) ?? to) === to ? to : from);
  }
  return renames;
});

export const chunkNames = {
  kind: 'chunk-names',
  apply(text: string, { comparison }: Sheet): string {
    const renames = renamesOf(comparison);
    if (renames.size === 0) return text;
    return text.replace(/[\w.-]{8,}/g, (name) => {
      const stem = renames.has(name) ? name : stemOf(name);
      return (renames.get(stem) ?? stem) + name.slice(stem.length);
    });
  },
} as const;
