import { type Entry, bytesOf } from '../../archive/entry';
import type { Pair } from '../../diff/pair';
import type { BundledLibrary } from '../../model/bundles';
import { MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import { oncePer } from '../../model/once';
import { SIDES, type Side, type Sides } from '../../model/report';
import { type InlinedLibrary, libraryAt } from './library-path';
import { inlineMapOf, mapSources } from './map-sources';
import { type InlinedRegion, inlinedRegions } from './regions';

interface Mention extends InlinedLibrary {
  path: string;
  line: number | null;
}

const isBundle = ({ path, size }: Entry) => size <= MAX_WHOLE_FILE_BYTES && /\.(?:[cm]?js|css)(?:\.map)?$/i.test(path);

/**
 * The lines of a bundle that its comments attribute to other packages. Anyone can write such a comment, so this may
 * sort lines but must never hide them.
 */
export const vendoredRegions = oncePer((entry: Entry): InlinedRegion[] =>
  isBundle(entry) && !/\.map$/i.test(entry.path) ? inlinedRegions(bytesOf(entry)) : [],
);

function mentionsIn(entry: Entry | null): Mention[] {
  if (!entry || !isBundle(entry)) return [];
  const { path } = entry;
  const bytes = bytesOf(entry);
  const isMap = /\.map$/i.test(path);
  const mentions = vendoredRegions(entry).map(({ name, version, start }): Mention => ({
    name,
    version,
    path,
    line: start + 1,
  }));
  const map = isMap ? bytes : inlineMapOf(bytes);
  for (const source of map ? mapSources(map) : []) {
    const library = libraryAt(source);
    if (library) mentions.push({ ...library, path, line: null });
  }
  return mentions;
}

function describe(name: string, mentions: Sides<Mention[]>): BundledLibrary {
  const [before = null, after = null] = SIDES.map((side) =>
    mentions[side].length > 0 ? [...new Set(mentions[side].flatMap(({ version }) => version ?? []))].toSorted() : null,
  );
  const changed = !before || !after || (before.length > 0 && after.length > 0 && before.join() !== after.join());
  const side = after ? 'new' : 'old';
  const known = new Set(before);
  const rank = ({ version, line }: Mention) => 2 * Number(known.has(version!)) + Number(line === null);
  const { path, line } = mentions[side].reduce((best, each) => (rank(each) < rank(best) ? each : best));
  return { name, old: before, new: after, changed, side, path, line };
}

/** Upgraded, added, removed, unchanged. One that only lost a second copy counts as removed. */
function order({ old: before, new: after, changed }: BundledLibrary): number {
  if (!changed) return 3;
  return !before ? 1 : after?.some((version) => !before.includes(version)) ? 0 : 2;
}

/** The libraries inlined in a package's bundles, the changed ones first. Empty unless a file that differs names one. */
export function bundledLibraries(pairs: readonly Pair[], unchanged: readonly Pair[]): BundledLibrary[] {
  const byName = new Map<string, Sides<Mention[]>>();
  const note = (mention: Mention, sides: readonly Side[]) => {
    if (!byName.has(mention.name)) byName.set(mention.name, { old: [], new: [] });
    for (const side of sides) byName.get(mention.name)![side].push(mention);
  };
  for (const pair of pairs) for (const side of SIDES) for (const each of mentionsIn(pair[side])) note(each, [side]);
  // A library that left one bundle may still be in another.
  if (byName.size > 0) for (const pair of unchanged) for (const each of mentionsIn(pair.new)) note(each, SIDES);
  return [...byName]
    .map(([name, mentions]) => describe(name, mentions))
    .toSorted((a, b) => order(a) - order(b) || (a.name < b.name ? -1 : 1));
}
