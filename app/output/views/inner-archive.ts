import { type Entry, contentOf } from '../../core/archive/entry';
import { readArchive } from '../../core/archive/open';
import { verifyEntries } from '../../core/archive/verify';
import { type Pair, classify } from '../../core/diff/pair';
import { pairEntries } from '../../core/diff/pairing';
import { type Placed, placeEntries } from '../../core/placement';
import { TareError, naming } from '../../model/errors';
import { MAX_NESTING } from '../../model/limits';
import { SIDES, type Sides } from '../../model/report';

/** How many archives an inner file lies in, not counting the package. */
const depths = new WeakMap<Pair, number>();

async function placed(entry: Entry | null, folder: string): Promise<Placed> {
  if (!entry) return { entries: new Map(), oddities: [] };
  return naming(entry.path, async () => {
    const { entries, oddities } = placeEntries(await readArchive(contentOf(entry)), (name) => name);
    await verifyEntries(entries.values());
    const moved = [...entries].map(([path, inner]) => [folder + path, { ...inner, path: folder + path }] as const);
    return { entries: new Map(moved), oddities };
  });
}

/** Compares the two sides of a file that is an archive. Its entries are listed in a folder of the same name. */
export async function compareInnerArchive(pair: Pair, versions: Sides<string | null>) {
  const depth = (depths.get(pair) ?? 0) + 1;
  if (depth > MAX_NESTING)
    throw new TareError(`${pair.path}: it lies inside more than the limit of ${MAX_NESTING} archives`);
  const sides = { old: await placed(pair.old, `${pair.path}/`), new: await placed(pair.new, `${pair.path}/`) };
  const paired = pairEntries({ old: sides.old.entries, new: sides.new.entries }, versions);
  const pairs = paired.pairs.map((each) => classify(each)).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  for (const inner of pairs) depths.set(inner, depth);
  const warnings = SIDES.flatMap((side) =>
    sides[side].oddities.map(
      ({ path, message }) => `${side === 'old' ? 'Old' : 'New'}: ${path === null ? '' : `${path}: `}${message}`,
    ),
  );
  return { pairs, warnings };
}
