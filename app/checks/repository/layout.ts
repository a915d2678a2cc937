// Where a package's files lie in its repository.
import { posix } from 'node:path';
import { type Entry, textOf } from '../../core/archive/entry';
import type { Shipped, SourceManifest, SourceRules } from '../../ecosystems/source-rules';
import { MIB } from '../../model/limits';
import { type CommitTree, foldersAbove } from './tree';

export interface SourceLayout {
  /** With its slash; empty for the root. */
  folder: string;
  /** A manifest there has the package's name, or a file or a folder does. */
  isNamed: boolean;
  /** Those in that folder and above it, the nearest first. */
  manifests: SourceManifest[];
  /** The file in the commit that a shipped one stands for. */
  counterpartOf(entry: Entry): string | null;
}

const MAX_MANIFEST_BYTES = MIB;
/** Packing tools copy these in from the root of a monorepo. */
export const SHARED = /^(?:licen[cs]e|copying|notice|readme)[\w-]*(?:\.(?:md|txt|rst))?$/i;
const USUAL_ROOT = /^(?:(?:src|lib|src\/main\/[^/]+)\/)?$/;

type Votes = Map<string, number>;

const ranked = (votes: Votes) =>
  [...votes].toSorted((a, b) => b[1] - a[1] || a[0].length - b[0].length).map(([key]) => key);

/** For each top folder of the package, how well each folder of the commit fits as the one that holds it. */
function votesFor({ entries }: Shipped, { sizes }: CommitTree): Map<string, Votes> {
  const byTop = new Map<string, Votes>();
  for (const [path, size] of sizes) {
    for (const root of foldersAbove(path)) {
      const entry = entries.get(path.slice(root.length));
      if (!entry) continue;
      const top = entry.path.slice(0, entry.path.indexOf('/') + 1);
      const votes = byTop.get(top) ?? new Map<string, number>();
      byTop.set(top, votes.set(root, (votes.get(root) ?? 0) + (size === entry.size ? 2 : 1)));
    }
  }
  return byTop;
}

function summed(all: Iterable<Votes>, keysOf: (root: string) => string[]): Votes {
  const sums: Votes = new Map();
  for (const votes of all)
    for (const [root, count] of votes) for (const key of keysOf(root)) sums.set(key, (sums.get(key) ?? 0) + count);
  return sums;
}

/** A build script may give the name in a way that Tare does not read, but the code then lies under that name. */
function hasPathNamed({ sizes }: CommitTree, name: string): boolean {
  const plain = (text: string) => text.toLowerCase().replace(/[-_]/g, '');
  const wanted = plain(
    name
      .replace(/\/v\d+$/, '')
      .split(/[/:]/)
      .at(-1)!,
  );
  return [...sizes.keys()].some((path) => path.split('/').some((part) => plain(part.replace(/\.\w+$/, '')) === wanted));
}

export async function layoutOf(
  shipped: Shipped,
  rules: SourceRules,
  tree: CommitTree,
  claimedFolder: string | null,
): Promise<SourceLayout> {
  const isManifest = (path: string) => rules.manifestPaths.test(path) && tree.sizes.get(path)! <= MAX_MANIFEST_BYTES;
  const manifests = [...(await tree.read([...tree.sizes.keys()].filter(isManifest))).values()].map((entry) => ({
    path: entry.path,
    folder: foldersAbove(entry.path)[0]!.replace(/(?<=^|\/)requirements\/(?:[^/]+\/)?$/, ''),
    text: textOf(entry),
  }));
  const declares = (text: string) => {
    try {
      return shipped.name !== null && rules.declares(text, shipped.name);
    } catch {
      return false;
    }
  };
  const isRearranged = rules.isRearranged?.(shipped) ?? false;
  const byTop = votesFor(shipped, tree);
  const votes = summed(byTop.values(), (root) => [root]);
  const withManifest = new Set(manifests.map((each) => each.folder));
  // A wheel's `src/` votes for the nearest folder above it that has a manifest.
  const holderOf = (root: string) => foldersAbove(root).find((each) => withManifest.has(each)) ?? '';
  const fitting = ranked(isRearranged ? summed([votes], (root) => [holderOf(root)]) : votes);

  const declaring = new Set(manifests.filter(({ text }) => declares(text)).map((each) => each.folder));
  const claimed = claimedFolder === null ? null : posix.join('/', claimedFolder, '/').slice(1);
  const candidates = [...(claimed === null ? [] : [claimed]), ...fitting, ...declaring];
  const folder = candidates.find((each) => declaring.has(each)) ?? fitting[0] ?? '';

  const isInside = (root: string) => root.startsWith(folder);
  const bestForTops = [...byTop].flatMap(([top, own]) => (top === '' ? [] : (ranked(own).find(isInside) ?? [])));
  const isRoot = (root: string) =>
    isInside(root) && (USUAL_ROOT.test(root.slice(folder.length)) || bestForTops.includes(root));
  const roots = isRearranged ? [...ranked(votes).filter(isRoot), folder] : [folder];
  const above = foldersAbove(folder);
  return {
    folder,
    isNamed: shipped.name === null || declaring.size > 0 || hasPathNamed(tree, shipped.name),
    manifests: above.flatMap((each) => manifests.filter((manifest) => manifest.folder === each)),
    counterpartOf({ path, kind }) {
      const moved = rules.sourcePathOf?.(path);
      const places = [
        ...roots.map((root) => root + path).filter(() => moved === undefined || isRearranged),
        ...(moved === undefined ? [] : [folder, ...roots].map((root) => root + moved)),
        ...(SHARED.test(moved ?? path) ? above.map((root) => root + (moved ?? path)) : []),
      ];
      return places.map((place) => tree.resolve(place, kind === 'symlink')).find((found) => found !== null) ?? null;
    },
  };
}
