// From a project's folder to its candidates. It needs only the registries' listings.
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { ProjectFolder } from '../../checks/impact/folder';
import { strongest } from '../../ecosystems/hashes';
import { rowFinding } from '../../installs/lock-findings';
import type { Sourced } from '../../installs/places';
import { packageRow } from '../../installs/rows';
import { TareError, causeOf } from '../../model/errors';
import { addTo, groupedBy } from '../../model/multimap';
import type { Offer, Survey } from '../../model/offers';
import { onceEach } from '../../model/once';
import type { Release } from '../../model/releases';
import { DAY_MS, REVIEW_FILE } from '../../model/upgrades';
import { listedFew, plural } from '../../model/wording';
import type { PlannedUpgrade, QueuePlan } from '../../platform/store/planned-upgrade';
import { type Options, bestListing, fetchRelease, packageOf } from '../../registry/catalogue';
import { UnknownSource, spellingsOf } from '../../registry/sources';
import { parseReviews, readReviewText } from '../reviews/file/read';
import { type Company, type Listed, type Picked, companyOf, picksOf } from './candidates';
import { type Dependency, type Install, installsOf } from './dependencies';

const LISTINGS_AT_ONCE = 16;

export type OfferedRow = PlannedUpgrade & { offer: Offer };

export interface OutdatedPlan extends QueuePlan {
  /** The folder's name, and its whole path. */
  name: string;
  folder: string;
  files: ProjectFolder;
  rows: OfferedRow[];
  installs: Install[];
  survey: Survey;
  /** The sources that may be asked, as the lockfiles spell them. */
  allowed: string[];
  /** By ecosystem, the addresses that only the project names, and that were not asked. */
  unknownSources: Map<string, string[]>;
}

export interface PlanOptions extends Options {
  /** Only these dependencies, and those that have to move with them. */
  names?: string[] | undefined;
}

/** Each listing is fetched once, and a few at a time. */
export function openListings(options: Options) {
  const limit = pLimit(LISTINGS_AT_ONCE);
  // Each request listens to the signal, and Node warns of more than ten listeners.
  if (options.signal) setMaxListeners(0, options.signal);
  const listing = onceEach((key: string) =>
    limit(async () => {
      const { ecosystem, name, sources } = JSON.parse(key) as Sourced;
      const pkg = await packageOf(ecosystem, name, sources, options);
      return { pkg, ...(await bestListing(pkg, { ...options, onProgress: undefined })) };
    }),
  );
  return ({ ecosystem, name, sources }: Pick<Sourced, 'ecosystem' | 'name' | 'sources'>) =>
    listing(JSON.stringify({ ecosystem, name, sources }));
}

function minimumAgeIn(folder: string): number {
  const path = join(folder, REVIEW_FILE);
  const text = readReviewText(path);
  return text === null ? 0 : parseReviews(path, text).minimumAgeDays;
}

function rowOf(install: Install, { dependency: { locked }, release }: Picked, { conflicts }: Company): PlannedUpgrade {
  const { patch, ...rest } = locked;
  const hashes = release.files.flatMap((file) => strongest(file.hashes));
  const source = { kind: 'registry' as const, url: locked.source.url };
  const message = `A peer range shuts it out, and no offered version mends that: ${listedFew(conflicts, 8)}.`;
  const findings = conflicts.length > 0 ? rowFinding('peer-range', 'medium', message) : [];
  const next = { ...rest, version: release.version, hashes, source };
  const row = packageRow({ old: locked, new: next, findings, isSameVersion: false }, install.path);
  Object.assign(row.upgrade, { direct: true, published: release.published });
  if (patch) row.upgrade.notes.push(`The project patches ${locked.version}. This version is shown without that patch.`);
  return row;
}

/** Rows that need the same rows are one choice. The package that the others name as their peer leads it. */
function rowsOf(install: Install, companies: Map<Picked, Company>, firstId: number): OfferedRow[] {
  const picks = [...companies.keys()].toSorted(
    (a, b) =>
      install.direct.indexOf(a.dependency) - install.direct.indexOf(b.dependency) ||
      install.ecosystem.compareVersions(a.release.version, b.release.version),
  );
  const ids = new Map(picks.map((pick, at) => [pick, firstId + at]));
  const idsOf = (pick: Picked) => companies.get(pick)!.picks.map((each) => ids.get(each)!);
  const keyOf = (pick: Picked) => String(idsOf(pick).toSorted((a, b) => a - b));
  const choices = groupedBy(picks, keyOf);
  const leaderOf = (own: Picked[]) => {
    const weightOf = ({ dependency: { locked } }: Picked) =>
      locked.name.startsWith('@types/') ? -1 : own.filter(({ release }) => release.peers?.[locked.name]).length;
    return own.toSorted((a, b) => weightOf(b) - weightOf(a))[0]!;
  };
  return picks.map((pick) => ({
    ...rowOf(install, pick, companies.get(pick)!),
    offer: {
      tiers: pick.tiers,
      inRange: pick.inRange,
      askers: pick.dependency.askers,
      client: install.client,
      choice: ids.get(leaderOf(choices.get(keyOf(pick))!))!,
      needs: idsOf(pick).filter((id) => id !== ids.get(pick)),
      lifts: [],
      checker: 'waiting',
    },
  }));
}

/** A dependency that cannot be looked up stops no other. */
export async function planOutdated(folder: string, { names = [], ...given }: PlanOptions): Promise<OutdatedPlan> {
  const project = new ProjectFolder(folder);
  const days = minimumAgeIn(project.root);
  const [agreed, setups] = [given.allowed ?? [], new Map()];
  const { installs, unread, problems } = await installsOf(project, { allowed: agreed, setups });
  const indexes = installs.flatMap(({ lock }) => lock?.indexes.map(({ url }) => url) ?? []);
  const allowed = [...spellingsOf(agreed, indexes), ...agreed];
  const options = { ...given, allowed, setups, pauses: new Map() };
  const listingOf = openListings(options);

  const isNamed = ({ registry }: Install, { locked, askers }: Dependency, name: string) =>
    registry.normalise(name) === registry.normalise(locked.name) || askers.some(({ as }) => as === name);
  const stranger = names.find((name) => !installs.some((own) => own.direct.some((each) => isNamed(own, each, name))));
  if (stranger !== undefined) throw new TareError(`${stranger}: it is no direct dependency of ${project.name}`);
  const wantedIn = (install: Install) =>
    install.direct.filter((each) => names.length === 0 || names.some((name) => isNamed(install, each, name)));

  const total = installs.flatMap(wantedIn).length;
  const [stale, young, unknownSources] = [new Map<string, string[]>(), new Set<string>(), new Map<string, string[]>()];
  const demanding = new Map<string, string[]>();
  const answered = new Set<Dependency>();
  let done = 0;
  async function list(install: Install, dependency: Dependency): Promise<Listed> {
    const { name, version } = dependency.locked;
    try {
      const { pkg, address, releases, offline } = await listingOf(dependency.locked);
      const isAdmitted = onceEach(async (release: Release) => {
        const { oldestRuntime, registry, ecosystem } = install;
        if (oldestRuntime && release.runtimes && !registry.satisfies(oldestRuntime, release.runtimes)) {
          addTo(demanding, `${ecosystem.runtime!.name} ${oldestRuntime}`, name);
          return false;
        }
        if (days === 0) return true;
        // Go and Maven give a date only for one version at a time.
        const full =
          release.published || offline ? release : await fetchRelease(pkg, address, release.version, options);
        const isYoung = Date.now() - Date.parse(full?.published ?? '') < days * DAY_MS;
        if (isYoung) young.add(name);
        return !isYoung;
      });
      const picks = await picksOf(install, dependency, releases, isAdmitted);
      if (offline !== null) addTo(stale, offline, name);
      if (offline === null || picks.length > 0) answered.add(dependency);
      return { picks, peers: releases.find((each) => each.version === version)?.peers ?? {} };
    } catch (error) {
      options.signal?.throwIfAborted();
      unread.push(`${name}: ${causeOf(error)}`);
      for (const address of error instanceof UnknownSource ? error.addresses : [])
        addTo(unknownSources, install.ecosystem.id, address);
      return { picks: [], peers: {} };
    } finally {
      options.onProgress?.({ label: 'Looking up versions', unit: 'files', done: Math.min(++done, total), total });
    }
  }

  async function companiesIn(install: Install): Promise<Map<Picked, Company>> {
    const listedFor = onceEach((dependency: Dependency) => list(install, dependency));
    const picks = new Set((await Promise.all(wantedIn(install).map(listedFor))).flatMap((each) => each.picks));
    const companies = new Map<Picked, Company>();
    for (const pick of picks) {
      companies.set(pick, await companyOf(install, pick, listedFor));
      for (const each of companies.get(pick)!.picks) picks.add(each);
    }
    return companies;
  }
  const rows: OfferedRow[] = [];
  const counted = new Set(installs.flatMap(wantedIn));
  for (const [at, companies] of (await Promise.all(installs.map(companiesIn))).entries()) {
    rows.push(...rowsOf(installs[at]!, companies, rows.length));
    for (const { dependency } of companies.keys()) counted.add(dependency);
  }
  for (const [reason, own] of stale)
    problems.push(`${reason}, so only versions in the cache are offered for ${listedFew(own.toSorted())}`);
  for (const [runtime, own] of demanding)
    problems.push(
      `the project supports ${runtime}, so versions of ${listedFew([...new Set(own)].toSorted())} that do not are left out`,
    );
  if (young.size > 0)
    problems.push(
      `${REVIEW_FILE} asks to wait ${plural(days, 'day')}, so younger versions of ${listedFew([...young].toSorted())} are left out`,
    );
  if (installs.length + unread.length === 0) problems.push(`no lockfile or manifest was found in ${project.name}`);
  return {
    name: project.name,
    folder: project.root,
    files: project,
    rows,
    installs,
    allowed,
    unknownSources,
    survey: { dependencies: [...counted].filter((each) => answered.has(each)).length, exposed: null, advisories: null },
    lockfiles: installs.map(({ path }) => path),
    unread: unread.toSorted(),
    problems,
  };
}
