// The locked packages that have an open advisory, and the direct upgrades that would do away with each.
import type { AdvisoriesOf } from '../../advisories';
import { entriesOf } from '../../ecosystems/manifest';
import { idOf } from '../../installs/lockfile';
import type { Sourced } from '../../installs/places';
import type { Affecting } from '../../model/advisories';
import { type Check, didNotEnd } from '../../model/checks';
import { groupedBy } from '../../model/multimap';
import type { Exposure, Survey } from '../../model/offers';
import { onceEach } from '../../model/once';
import type { Release } from '../../model/releases';
import { plural } from '../../model/wording';
import type { Options } from '../../registry/catalogue';
import { findRelease } from '../../registry/versions';
import type { Install } from './dependencies';
import { type OfferedRow, type OutdatedPlan, openListings } from './plan';

interface Means {
  of: AdvisoriesOf;
  listingOf: ReturnType<typeof openListings>;
}

const needsOf = ({ manifest }: Release) =>
  [manifest?.dependencies, manifest?.optionalDependencies].flatMap(entriesOf).map(([name, range]) => ({
    name,
    range: String(range),
  }));

/** What a lockfile and the listings tell of the ways to one package. Only npm's listings say what a version needs. */
function waysTo(target: Sourced, { lock, packages, registry }: Install, { listingOf }: Means) {
  const copies = groupedBy(packages, ({ name }) => name);
  const loaders = groupedBy(lock?.links.filter(({ isMember }) => !isMember) ?? [], ({ to }) => idOf(to));
  const above = new Set([idOf(target)]);
  for (const id of above) for (const { from } of loaders.get(id) ?? []) above.add(from);
  const names = new Set(packages.flatMap((each) => (above.has(idOf(each)) ? each.name : [])));
  const releaseOf = async (name: string, wanted: string) => {
    const { pkg, releases } = await listingOf(copies.get(name)![0]!);
    const release = findRelease(pkg, releases, wanted);
    if (!release?.manifest) throw new Error('The listing does not say what it needs.');
    return release;
  };
  return {
    /** The versions of the package that a direct dependency's version brings. An installer keeps what is locked. */
    async broughtBy(name: string, version: string): Promise<string[]> {
      const [found, seen] = [[] as string[], new Set<Release>([await releaseOf(name, version)])];
      for (const release of seen)
        for (const need of needsOf(release).filter((each) => names.has(each.name))) {
          const kept = copies.get(need.name)!.filter((each) => registry.satisfies(each.version, need.range));
          if (kept.some((each) => above.has(idOf(each)))) found.push(target.version);
          if (kept.length > 0) {
            if (need.name === target.name) found.push(...kept.map((each) => each.version));
            continue;
          }
          const taken = await releaseOf(need.name, need.range);
          if (need.name === target.name) found.push(taken.version);
          else seen.add(taken);
        }
      return found;
    },
    /** The ranges by which locked packages ask for it. */
    ranges: onceEach(async () => {
      const parents = packages.filter((each) => loaders.get(idOf(target))?.some(({ from }) => from === idOf(each)));
      const releases = await Promise.all(parents.map(({ name, version }) => releaseOf(name, version)));
      return releases.flatMap(needsOf).flatMap(({ name, range }) => (name === target.name ? range : []));
    }),
  };
}

/** The rows that lift an advisory of another package are told so. */
async function exposureOf(target: Sourced, open: Affecting[], install: Install, rows: OfferedRow[], means: Means) {
  const { ecosystem, name, version, direct, via } = target;
  const ways = waysTo(target, install, means);
  const isDirect = install.direct.some(({ locked }) => idOf(locked) === idOf(target));
  const bringers = [...new Set([...(isDirect ? [name] : []), ...(via ?? [])])];
  const brought = onceEach(async ({ upgrade }: OfferedRow) =>
    upgrade.name === name ? [upgrade.new!] : ways.broughtBy(upgrade.name, upgrade.new!).catch(() => null),
  );
  async function lifts(row: OfferedRow, id: string): Promise<boolean> {
    const versions = await brought(row);
    if (!versions?.length) return versions !== null;
    const { affecting } = await means.of(target, versions);
    return (
      affecting !== null && [...affecting.values()].flat().every((each) => ![each.id, ...each.aliases].includes(id))
    );
  }
  const advisories: Exposure['advisories'] = [];
  for (const { fixes: _, clues: __, ...facts } of open) {
    const lifting: OfferedRow[][] = [];
    for (const bringer of bringers) {
      const own = rows.filter(
        ({ upgrade }) => upgrade.name === bringer && (bringer !== name || upgrade.old === version),
      );
      const doing = await Promise.all(own.map((row) => lifts(row, facts.id)));
      lifting.push(own.filter((_row, at) => doing[at]));
    }
    // A direct dependency's own upgrade fixes the project's copy, and its row says so already.
    const ofItsOwn = isDirect && lifting[0]!.length > 0 ? [lifting[0]!] : null;
    const lifters = lifting.every(({ length }) => length > 0) ? lifting : (ofItsOwn ?? []);
    for (const { upgrade, offer } of lifters.flat())
      if (upgrade.name !== name) offer.lifts.push({ id: facts.id, name });
    const ranges = isDirect ? [] : await ways.ranges(null).catch(() => []);
    const allowsFix = (range: string) => facts.fixedIn !== null && install.registry.satisfies(facts.fixedIn, range);
    advisories.push({
      ...facts,
      liftedBy: lifters.map(([row]) => ({ name: row!.upgrade.name, version: row!.upgrade.new! })),
      isFixInRange: ranges.length > 0 ? ranges.every(allowsFix) : null,
    });
  }
  return { ecosystem, name, version, lockfile: install.path, direct, via, advisories };
}

/** One check for all the look-ups. */
function checkOf(checks: Check[]): Check {
  const failed = checks.filter(({ status }) => status === 'failed');
  const reasonsOf = (some: Check[]) => [...new Set(some.flatMap(({ reason }) => reason ?? []))].slice(0, 3);
  const reasons = [
    ...reasonsOf(checks.filter(({ status }) => status === 'done' || status === 'partial')),
    ...(failed.length > 0 ? [`Advisories were not checked for ${plural(failed.length, 'package')}:`] : []),
    ...reasonsOf(failed),
  ];
  const status =
    failed.length > 0 && failed.length === checks.length ? 'failed' : checks.some(didNotEnd) ? 'partial' : 'done';
  return { name: 'advisories', status, reason: reasons.join(' ') || null };
}

/** With `names`, only those dependencies and what they bring. */
export async function exposuresOf(
  plan: OutdatedPlan,
  of: AdvisoriesOf,
  options: Options,
  names: string[],
): Promise<Pick<Survey, 'exposed' | 'advisories'>> {
  const means = { of, listingOf: openListings(options) };
  const checks: Check[] = [];
  for (const { offer } of plan.rows) offer.lifts = [];
  const found = plan.installs.flatMap((install) => {
    const rows = plan.rows.filter(({ upgrade }) => upgrade.lockfile === install.path);
    const wanted = new Set(names.map(install.registry.normalise));
    const isWanted = ({ name, via }: Sourced) =>
      wanted.size === 0 || [name, ...(via ?? [])].some((each) => wanted.has(install.registry.normalise(each)));
    return [...new Map(install.packages.filter(isWanted).map((each) => [idOf(each), each])).values()].map(
      async (pkg) => {
        const { affecting, check } = await of(pkg, [pkg.version]);
        checks.push(check);
        const open = affecting?.get(pkg.version) ?? [];
        return open.length > 0 ? [await exposureOf(pkg, open, install, rows, means)] : [];
      },
    );
  });
  const exposed = (await Promise.all(found)).flat();
  const advisories = checkOf(checks);
  return { exposed: advisories.status === 'failed' ? null : exposed, advisories };
}
