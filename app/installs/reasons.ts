// Why each package is in a lockfile: for production or development, and through which direct dependencies.
import type { LockEntry, LockGraph, LockRoot, Locked } from '../ecosystems/lock-format';
import { lazily } from '../languages/lookups';
import { addTo, groupedBy } from '../model/multimap';

/** `via` takes one walk for each direct dependency. Past this many edges in all, it is unknown. */
const MAX_STEPS = 20_000_000;

const MAX_CHAIN = 12;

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

/** The graph is walked when the first chain is asked for. A way from production comes before a shorter one. */
export function chainFinder(entries: LockEntry[], graph: LockGraph | undefined) {
  const walked = lazily(() => {
    const parents = new Map<string, string | null>();
    for (const forDevelopment of [false, true]) {
      const roots = (graph?.roots ?? []).filter(
        ({ dev, node }) => Boolean(dev) === forDevelopment && !parents.has(node),
      );
      const pending = roots.map(({ node }) => node);
      for (const node of pending) parents.set(node, null);
      for (const node of pending)
        for (const next of graph!.needs.get(node) ?? [])
          if (!parents.has(next) && pending.push(next)) parents.set(next, node);
    }
    const names = new Map(entries.map((entry) => [entry.node, entry]));
    const copies = [...parents.keys()].flatMap((node) => names.get(node) ?? []);
    return { parents, names, copies: groupedBy(copies, ({ name }) => name) };
  });
  return ({ name, version }: Pick<Locked, 'name' | 'version'>): string[] => {
    const { parents, names, copies } = walked();
    const chain: string[] = [];
    let node = copies.get(name)?.find((each) => each.version === version)?.node;
    for (; node !== undefined && chain.length < MAX_CHAIN; node = parents.get(node) ?? undefined) {
      // A node that is no package, such as one copy of it under pnpm, stands for the one package that it needs.
      const inner = (graph!.needs.get(node) ?? []).flatMap((each) => names.get(each)?.name ?? []);
      const own = names.get(node)?.name ?? (inner.length === 1 ? inner[0] : undefined);
      if (own !== undefined && own !== chain[0]) chain.unshift(own);
    }
    return node === undefined ? chain : ['…', ...chain];
  };
}

/** For a package that stands in several places. */
export function joinedReason(all: Reason[]): Reason {
  const has = (dev: boolean | null) => all.some((each) => each.dev === dev);
  const via = [...new Set(all.flatMap((each) => each.via ?? []))].toSorted();
  return { dev: has(false) ? false : has(null) ? null : true, via: via.length > 0 ? via : null };
}
