// Why each package is in a lockfile: for production or development, and through which direct dependencies.
import type { LockEntry, LockGraph, LockRoot, Locked } from '../ecosystems/lock-format';
import { addTo, groupedBy } from '../model/multimap';

/** `via` takes one walk for each direct dependency. Past this many edges in all, it is unknown. */
const MAX_STEPS = 20_000_000;

export type Reason = Pick<Locked, 'dev' | 'via'>;

export function reasonsIn(
  entries: LockEntry[],
  { roots, needs }: LockGraph = { roots: [], needs: new Map() },
): (entry: LockEntry) => Reason {
  let steps = 0;
  const reachedFrom = (starts: (string | undefined)[]) => {
    const reached = new Set(starts);
    for (const node of reached) {
      const next = needs.get(node ?? '') ?? [];
      steps += next.length + 1;
      for (const each of next) reached.add(each);
    }
    return reached;
  };
  const nodesOf = (some: (LockRoot | LockEntry)[]) => some.map(({ node }) => node);
  const all = reachedFrom(nodesOf(roots));
  const production = reachedFrom(nodesOf(roots.filter(({ dev }) => dev === false)));
  // What no root leads to is there for a reason that is not known, and so is all that it needs.
  const strays = entries.filter(({ node, dev }) => !all.has(node) && dev !== true);
  const doubtful = reachedFrom(nodesOf([...roots.filter(({ dev }) => dev === null), ...strays]));

  const via = new Map<string | undefined, string[]>();
  for (const [name, own] of groupedBy(roots, (root) => root.name))
    if (steps < MAX_STEPS) for (const node of reachedFrom(nodesOf(own))) addTo(via, node, name);
  if (steps >= MAX_STEPS) via.clear();

  // Where the graph and the lockfile's own mark disagree, the package may be installed in production.
  return ({ node, dev }) => ({
    dev: production.has(node) ? false : (dev ?? (doubtful.has(node) ? null : true)),
    via: via.get(node)?.toSorted() ?? null,
  });
}

/** For a package that stands in several places. */
export function joinedReason(all: Reason[]): Reason {
  const has = (dev: boolean | null) => all.some((each) => each.dev === dev);
  const via = [...new Set(all.flatMap((each) => each.via ?? []))].toSorted();
  return { dev: has(false) ? false : has(null) ? null : true, via: via.length > 0 ? via : null };
}
