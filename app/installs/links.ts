// Who gets which copy of a package, under which name. Two lockfiles may hold the same packages and differ in this.
import type { Registry } from '../ecosystems/registry';

import { addTo, groupedBy } from '../model/multimap';
import type { Sides } from '../model/report';
import { type Link, type Lockfile, idOf } from './lockfile';
import { type ChangedTerm, changedTerms } from './term-rows';

/** A name that led to one package, and now leads to another. */
export interface Relink extends Sides<Link['to']>, Omit<Link, 'to'> {}

const placeOf = ({ from, isMember, as }: Link) => `${isMember} ${from} ${as}`;

export function relinksOf(locks: Sides<Lockfile>): Relink[] {
  const before = groupedBy(locks.old.links, placeOf);
  return [...groupedBy(locks.new.links, placeOf)].flatMap(([key, news]) => {
    const olds = before.get(key) ?? [];
    const [had, has] = [olds, news].map((links) => new Set(links.map(({ to }) => idOf(to))));
    // A package that stands in several places may get another copy in each.
    const was = olds.find(({ to }) => !has!.has(idOf(to))) ?? olds[0];
    return news.flatMap(({ to, ...place }) => (was && !had!.has(idOf(to)) ? { ...place, old: was.to, new: to } : []));
  });
}

/** A member that newly asks for a name may have loaded another of its locked versions, which lay where all can see it. */
export function newChoicesOf(locks: Sides<Lockfile>): Link[] {
  if (locks.old.dialect !== locks.new.dialect) return [];
  const known = new Set(locks.old.links.map(placeOf));
  const copies = groupedBy(locks.old.packages, ({ name }) => name);
  const hasOther = ({ name, version }: Link['to']) => copies.get(name)?.some((each) => each.version !== version);
  return locks.new.links.filter((link) => link.isMember && !known.has(placeOf(link)) && hasOther(link.to));
}

/** What two lockfiles say otherwise of themselves, and of the packages that both hold. */
export function lockTermChanges(locks: Sides<Lockfile>, relinks: Relink[]): ChangedTerm[] {
  const isComparable = locks.old.dialect === locks.new.dialect;
  const owned = [...locks.new.termsByPackage].flatMap(([id, terms]) => {
    const before = locks.old.termsByPackage.get(id);
    if (!before || !isComparable) return [];
    return changedTerms({ old: before, new: terms }).map((term) => ({ ...term, path: [id, ...term.path] }));
  });
  const renamed = relinks
    .filter((each) => each.old.name !== each.new.name)
    .flatMap((each) =>
      (['old', 'new'] as const).map((side) => ({ path: [each.from, each.as], value: idOf(each[side]), side })),
    );
  // The settings of a lockfile that is new, or in a new format, come from files that are compared by themselves.
  const own = changedTerms({ old: locks.old.terms, new: locks.new.terms }).filter(
    ({ side, kind }) => isComparable || (side === 'new' && kind !== 'choice' && kind !== 'override'),
  );
  return [...own, ...owned, ...renamed];
}

/** By each build for one platform, the package that brings it among others. */
export function familiesOf({ links }: Lockfile, isBuild: (name: string) => boolean): Map<string, string> {
  const toBuilds = links.filter(({ isMember, from, to }) => !isMember && isBuild(to.name) && !isBuild(from));
  const parents = new Map<string, string[]>();
  for (const [from, own] of groupedBy(toBuilds, (link) => link.from))
    if (new Set(own.map(({ to }) => to.name)).size > 1)
      for (const { to } of own) addTo(parents, idOf(to), from.slice(0, from.lastIndexOf(' ')));
  return new Map([...parents].map(([id, names]) => [id, names.toSorted()[0]!]));
}

/** The peer ranges that shut out every locked version of their package, and did not before. */
export function brokenPeersOf(locks: Sides<Lockfile>, { satisfies }: Pick<Registry, 'satisfies'>) {
  const brokenIn = ({ packages, peers }: Lockfile) => {
    const copies = groupedBy(
      packages.filter(({ source }) => source.kind === 'registry'),
      ({ name }) => name,
    );
    return peers.filter(({ name, range }) => {
      const versions = (copies.get(name) ?? []).map(({ version }) => version);
      return (
        versions.length > 0 &&
        /^[\d^~<>=v]/.test(range) &&
        !versions.some((each) => satisfies(each, range) || satisfies(each.replace(/-.*/, ''), range))
      );
    });
  };
  const known = new Set(brokenIn(locks.old).map(({ of, name }) => `${of.name} ${name}`));
  return brokenIn(locks.new).filter(({ of, name }) => !known.has(`${of.name} ${name}`));
}
