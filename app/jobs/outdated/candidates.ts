// Which versions of a dependency are offered, and which other dependencies have to move with each.
import type { Tier } from '../../model/offers';
import { type Release, ofSameFlavour } from '../../model/releases';
import { shortened } from '../../model/shortened';
import { stepBetween } from '../../ecosystems/versions';
import { typesPackageOf } from '../../model/types-packages';
import { rowOf } from '../../registry/catalogue';
import type { Dependency, Install } from './dependencies';

export interface Picked {
  dependency: Dependency;
  release: Release;
  tiers: Tier[];
  inRange: boolean;
}

/** The earliest first. `releases` run from the earliest too. */
export async function picksOf(
  { ecosystem, registry }: Install,
  dependency: Dependency,
  releases: Release[],
  isAdmitted: (release: Release) => Promise<boolean>,
): Promise<Picked[]> {
  const { version } = dependency.locked;
  const isLater = (a: string, b: string) => ecosystem.compareVersions(a, b) > 0;
  // What lies beyond the version that the registry calls the latest is not meant for everyone yet.
  const tagged = releases.find(({ tags }) => tags.includes('latest'));
  const ceiling = tagged && !isLater(version, tagged.version) ? tagged : undefined;
  // A Go module without tags has only commits, which are numbered as prereleases.
  const hasOnlyCommits = ecosystem.id === 'go' && releases.every(({ prerelease }) => prerelease);
  const newer = ofSameFlavour(releases, { version, flavour: registry.flavourOf?.(version) })
    .filter((each) => isLater(each.version, version) && !(ceiling && isLater(each.version, ceiling.version)))
    .filter((each) => !rowOf(each).yanked && (!each.prerelease || hasOnlyCommits))
    .reverse();
  const isSameMajor = (each: Release) => stepBetween(ecosystem, version, each.version) !== 'major';
  // A go.mod states only the lowest version that will do, so its major version stands in for a range.
  const isInRange = (each: Release) =>
    dependency.askers.length > 0
      ? dependency.askers.every(({ range }) => registry.satisfies(each.version, range))
      : ecosystem.id === 'go' && isSameMajor(each);
  const tests: Record<Tier, (release: Release) => boolean> = {
    range: isInRange,
    major: isSameMajor,
    latest: () => true,
  };

  async function newestOf(some: Release[]): Promise<Release | undefined> {
    const [sound, deprecated] = [true, false].map((is) => some.filter((each) => (each.deprecated === null) === is));
    const isTagged = some[0] && some[0] === tagged;
    for (const each of isTagged ? some : [...sound!, ...deprecated!]) if (await isAdmitted(each)) return each;
    return undefined;
  }
  const picks = new Map<Release, Picked>();
  for (const tier of Object.keys(tests) as Tier[]) {
    const release = await newestOf(newer.filter(tests[tier]));
    if (!release) continue;
    if (!picks.has(release)) picks.set(release, { dependency, release, tiers: [], inRange: isInRange(release) });
    picks.get(release)!.tiers.push(tier);
  }
  return [...picks.values()].toSorted((a, b) => ecosystem.compareVersions(a.release.version, b.release.version));
}

/** What the registry lists for a dependency. */
export interface Listed {
  picks: Picked[];
  /** The peer ranges of the version that is locked. */
  peers: Record<string, string>;
}

export interface Company {
  /** All that have to be taken, with the pick itself. */
  picks: Picked[];
  /** The peer ranges that no offered version meets. */
  conflicts: string[];
}

const seriesOf = (version: string) => /^(0\.\d+|\d+)/.exec(version)?.[1];

/** Whether one describes the other. */
export const areTwins = (a: string, b: string) => typesPackageOf(a) === b || typesPackageOf(b) === a;

/** Each other dependency takes the smallest step that will do. */
export async function companyOf(
  { direct, registry, lock }: Install,
  first: Picked,
  listedFor: (dependency: Dependency) => Promise<Listed>,
): Promise<Company> {
  const taken = new Map([[first.dependency, first]]);
  const conflicts = new Set<string>();
  const allows = (range: string | undefined, version: string) =>
    range === undefined || !/^[\d^~<>=v]/.test(range) || registry.satisfies(version, range);
  const sharesMember = (a: Dependency, b: Dependency) =>
    a.askers.length * b.askers.length === 0 ||
    a.askers.some(({ folder }) => b.askers.some((each) => [folder, '.'].includes(each.folder) || folder === '.'));

  const pending = [first];
  for (const { dependency, release } of pending) {
    const { name, version: before } = dependency.locked;
    for (const other of direct.filter((each) => each.locked.name !== name && sharesMember(each, dependency))) {
      const { name: otherName, version: otherBefore } = other.locked;
      const wanted = release.peers?.[otherName];
      const wasMet = (range: string | undefined, version: string) => range === undefined || allows(range, version);
      // Not every lockfile keeps peer ranges, and then each listing has to tell.
      const mayWant =
        !lock?.peers.length || lock.peers.some((each) => each.of.name === otherName && each.name === name);
      const isTwin = areTwins(name, otherName) && seriesOf(before) !== seriesOf(release.version);
      if (wanted === undefined && !isTwin && !(mayWant && release.peers)) continue;
      const { picks, peers } = await listedFor(other);
      const current = taken.get(other)?.release ?? { version: otherBefore, peers };
      // A range that the project does not meet today is none of this upgrade's doing.
      const [heedsTheirs, heedsOurs] = [
        wasMet(peers[name], before),
        wasMet((await listedFor(dependency)).peers[otherName], otherBefore),
      ];
      const objections = (each: { version: string; peers?: Record<string, string> | undefined }) => [
        ...(heedsOurs && !allows(wanted, each.version) ? [`${name} wants ${otherName} ${shortened(wanted!, 60)}`] : []),
        ...(heedsTheirs && !allows(each.peers?.[name], release.version)
          ? [`${otherName} wants ${name} ${shortened(each.peers![name]!, 60)}`]
          : []),
      ];
      const later = picks.slice(picks.indexOf(taken.get(other)!) + 1);
      const fitting = other === first.dependency ? [] : later.filter((each) => objections(each.release).length === 0);
      const twin =
        isTwin && seriesOf(current.version) !== seriesOf(release.version)
          ? fitting.findLast((each) => seriesOf(each.release.version) === seriesOf(release.version))
          : undefined;
      const next = twin ?? (objections(current).length > 0 ? fitting[0] : undefined);
      if (next) pending.push(taken.set(other, next).get(other)!);
      else for (const each of objections(current)) conflicts.add(each);
    }
  }
  return { picks: [...taken.values()], conflicts: [...conflicts] };
}
