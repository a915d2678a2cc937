import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { soughtAmong } from '../../advisories/match';
import { type ReleaseNotes, firstNotes } from '../../model/release-notes';
import type { About } from '../purpose/about';
import { eachInTurns } from '../../advisories/service';
import { type AdvisoriesOf, type AdvisorySource, openAdvisories } from '../../advisories';
import { ecosystemOf } from '../../ecosystems';
import { type Artifact, NOTHING, type Origin } from '../../model/artifact';
import { failedChecks, withImpact } from '../../model/checks';
import { NotPublished, TareError, causeOf } from '../../model/errors';
import { failedSearch } from '../../model/project';
import { inReviewOrder } from '../../model/queue-order';
import { SIDES, type Side, type Sides } from '../../model/report';
import { shortened } from '../../model/shortened';
import { type Upgrade, isWaiting } from '../../model/upgrades';
import type { RowSearch } from '../../checks/impact/of-row';
import { type ResolveOptions, releaseArtifacts, resolveSides } from '../../registry/resolve';
import { type BaseConfiguration, UnknownSource, spellingsOf } from '../../registry/sources';
import { artifactOfKept, keptSide } from '../../platform/store/kept-sides';
import type { PlannedUpgrade } from '../../platform/store/planned-upgrade';
import { withBaseConfiguration } from '../../installs/base-configuration';
import { rowFinding } from '../../installs/lock-findings';
import type { UpgradePlan } from '../../installs/plan';
import type { Finding } from '../../model/insights';
import { plural } from '../../model/wording';
import { isMissing } from '../../platform/network/failure';
import { patchedArtifact } from '../../installs/patched';
import { advisoriesOfRow, lacksAdvisories, withRowAdvisories } from './advisories';
import { withCheckers } from './checked';
import type { RunJob } from './threads';

/** Rows that are being fetched, or wait for a thread. Each makes up to two requests at a time. */
const ROWS_AT_ONCE = 6;

/** What the registry says against the new version. */
function standingFindings({ yanked, deprecated }: Origin, { dev, direct }: Upgrade) {
  const because = (reason: string) => (reason === '' ? '.' : `: ${shortened(reason)}`);
  // Nearly every large tool needs some deprecated package, and the project cannot choose another.
  const level = dev && !direct ? 'low' : 'medium';
  return [
    ...(yanked === null ? [] : rowFinding('yanked', 'medium', `This version was yanked${because(yanked)}`)),
    ...(deprecated === null ? [] : rowFinding('deprecated', level, `This version is deprecated${because(deprecated)}`)),
  ];
}

interface RowOptions extends ResolveOptions {
  /** The project whose uses are looked for, and whether the queue's lockfiles are its own. */
  searched?: { folder: string; ownsLockfiles: boolean } | undefined;
  /** Null unless the user has asked for advisories. */
  advisories?: AdvisorySource | null;
  advisoriesOf?: AdvisoriesOf | undefined;
  /** For a queue that shows release notes: finds those that a package does not hold. */
  outsideNotes?(about: About, options: ResolveOptions): Promise<ReleaseNotes | null>;
}

/** Null for a package with no old side, in which nothing can break. */
function searchFor({ upgrade, requests, users, chain }: PlannedUpgrade, { searched }: RowOptions): RowSearch | null {
  if (!searched || !requests?.old || upgrade.old === null) return null;
  const { ecosystem, name, direct, dev, lockfiles } = upgrade;
  return {
    ecosystem,
    name,
    direct,
    dev,
    chain,
    users: searched.ownsLockfiles ? users : undefined,
    folder: searched.folder,
    lockfiles: searched.ownsLockfiles ? lockfiles : null,
  };
}

/** A row from the history has all but its uses. The search fails if its files have left the cache. */
async function searchedAgain(row: PlannedUpgrade, runJob: RunJob, options: RowOptions): Promise<PlannedUpgrade> {
  const artifacts = { old: artifactOfKept(row.sides!.old), new: artifactOfKept(row.sides!.new) };
  const search = searchFor(row, options)!;
  const project = await runJob('search', artifacts, search).catch((error: unknown) =>
    failedSearch(basename(search.folder), causeOf(error)),
  );
  return { ...row, upgrade: { ...row.upgrade, project, checks: withImpact(row.upgrade.checks, project) } };
}

function isUnpublished(error: unknown): boolean {
  return error instanceof NotPublished || isMissing(error) || (error instanceof Error && isUnpublished(error.cause));
}

/** An old version may have been unpublished, and one that only stands in for nothing must not fail the row. */
async function fetchSides({ requests, upgrade }: PlannedUpgrade, options: RowOptions): Promise<Sides<Artifact>> {
  const { old, new: next } = requests!;
  try {
    return await resolveSides({ old: old ?? NOTHING, new: next! }, options);
  } catch (error) {
    if (!old || !(upgrade.comparedWith || isUnpublished(error))) throw error;
    return resolveSides({ old: NOTHING, new: next! }, options);
  }
}

/** A platform's build is a compiled program, so only what it newly can do is news. */
const isExpectedOfBuild = ({ rule, level }: Finding, { old }: Upgrade) =>
  (rule === 'changed-executable' && level === 'low') || (rule === 'new-executable' && old === null);

async function compared(
  row: PlannedUpgrade,
  runJob: RunJob,
  options: RowOptions,
  held: Artifact[],
): Promise<PlannedUpgrade> {
  const { upgrade } = row;
  const requests = row.requests!;
  const published = await fetchSides(row, options).catch((error: unknown) => {
    // A manifest may name a package that is built beside it, or one that only a test pretends to have.
    if (requests.new!.lowest && isUnpublished(error)) return causeOf(error);
    throw error;
  });
  if (typeof published === 'string') return { ...row, upgrade: { ...upgrade, notCompared: `${published}.` } };
  held.push(published.old, published.new);
  const fetched = SIDES.filter((side) => published[side].origin);
  const isOldMissing = requests.old !== null && !fetched.includes('old');
  const artifacts = { ...published };
  for (const side of fetched) {
    const patch = row.patches?.[side];
    if (patch) held.push((artifacts[side] = await patchedArtifact(published[side], patch)));
  }
  for (const side of fetched) {
    // The registries also take tags and ranges, but a lockfile means one version.
    const { version, lowest } = requests[side]!;
    const found = artifacts[side].origin!.version;
    // To pip, 2.5.1+cpu is a build of 2.5.1.
    const isMeant = (each: string) => ecosystemOf(upgrade.ecosystem)!.compareVersions(version!, each) === 0;
    if (!lowest && !isMeant(found) && !isMeant(found.replace(/\+.*/, '')))
      throw new TareError(`${upgrade.name} ${version}: no such version was found`);
  }
  const origin = artifacts.new.origin!;
  const unlisted = row.namesFiles && artifacts.new.unlisted;
  const known = [
    ...upgrade.findings,
    ...standingFindings(origin, upgrade),
    ...(unlisted
      ? rowFinding(
          'unlisted-file',
          'high',
          `The lockfile names ${plural(unlisted, 'file')} that the registry does not list for this version.`,
        )
      : []),
  ];
  const search = isOldMissing ? null : searchFor(row, options);
  const found = options.advisoriesOf && (await advisoriesOfRow(row, options.advisoriesOf));
  const sought = soughtAmong(found?.advisories ?? null);
  const { keys, preview, codeDigests, loadedDigest, places, about, ...figures } = await runJob(
    'analyse',
    artifacts,
    search,
    known,
    sought,
  );
  // Only the project's own dependencies are worth another download.
  if (upgrade.direct !== false)
    preview.releaseNotes ??= firstNotes((await options.outsideNotes?.(about, options)) ?? null);
  if (upgrade.family) figures.findings = figures.findings.filter((each) => !isExpectedOfBuild(each, upgrade));
  // Nothing moves from the version that an added copy is compared with, so nothing breaks.
  if (upgrade.comparedWith) figures.breaking = 0;
  const isVerified = (side: Side) => fetched.includes(side) && Boolean(requests[side]?.hashes?.length);
  const unverified = fetched.filter((side) => !isVerified(side) && !requests[side]!.lowest && !row.offer);
  const notes = [
    ...upgrade.notes,
    ...(isOldMissing && upgrade.old !== null
      ? ['The old version is no longer published, so the new one is shown whole.']
      : []),
    ...(unverified.length > 0
      ? [`The lockfile has no hash that can check the ${unverified.join(' or the ')} download.`]
      : []),
    ...(artifacts.new.warning ? [artifacts.new.warning] : []),
  ];
  const verified = { old: isVerified('old'), new: isVerified('new') };
  const pinOf = (side: Side) => {
    const [pin, { cached }] = [row.pins![side], published[side]];
    return pin && cached && pin.digests.length === 0 ? { ...pin, digests: [`sha256:${cached}`] } : pin;
  };
  const done = {
    ...row,
    ...(row.pins && { pins: { old: pinOf('old'), new: pinOf('new') } }),
    preview,
    codeDigests,
    loadedDigest,
    upgrade: {
      ...upgrade,
      ...figures,
      ...(isOldMissing && { comparedWith: null }),
      verified,
      notes,
      published: origin.published,
    },
    sides: { old: keptSide(artifacts.old), new: keptSide(artifacts.new) },
    keys,
  };
  return found ? withRowAdvisories(done, found, places) : done;
}

interface Listener {
  onRow(row: PlannedUpgrade, id: number): void;
  /** The last chance to pin the rows' files: until it returns, they are held in the cache. */
  onEnd(): void;
}

async function runRows(
  rows: readonly PlannedUpgrade[],
  runJob: RunJob,
  options: RowOptions,
  held: Artifact[],
  onRow: Listener['onRow'],
): Promise<void> {
  const network = { ...options, setups: new Map(), pauses: new Map() };
  const advisoriesOf =
    options.advisoriesOf ?? (options.advisories ? openAdvisories(options.advisories, network) : undefined);
  const shared = { ...network, advisoriesOf };
  const isUnsearched = (row: PlannedUpgrade) =>
    row.sides && row.sides.old.form !== 'nothing' && !row.upgrade.project && searchFor(row, options);
  const waiting = inReviewOrder(rows.map((row, id) => ({ ...row.upgrade, id })))
    .map(({ id }) => [id, rows[id]!] as const)
    .filter(([, row]) => isWaiting(row.upgrade) || isUnsearched(row));
  const isPlaced = ({ upgrade }: PlannedUpgrade) => upgrade.advisories?.some(({ places }) => places.length > 0);
  /** A row that failed has advisories too: a registry takes malware off its list. */
  const finish = async (row: PlannedUpgrade, id: number) => {
    const done =
      advisoriesOf && lacksAdvisories(row) && !isPlaced(row)
        ? withRowAdvisories(row, await advisoriesOfRow(row, advisoriesOf))
        : row;
    if (!options.signal?.aborted) onRow(done, id);
  };
  const [turns, busy] = [waiting.values(), new Set(waiting.map(([id]) => id))];
  const others = advisoriesOf ? [...rows.entries()].filter(([id, row]) => !busy.has(id) && lacksAdvisories(row)) : [];
  const work = async () => {
    for (const [id, { unknownSources: _, ...row }] of turns) {
      // A row that fails without any I/O would otherwise keep the next event waiting.
      await setImmediate();
      const done = await (isWaiting(row.upgrade) ? compared : searchedAgain)(row, runJob, shared, held).catch(
        (error: unknown) => ({
          ...row,
          upgrade: { ...row.upgrade, error: causeOf(error), checks: failedChecks(causeOf(error)) },
          ...(error instanceof Error &&
            error.cause instanceof UnknownSource && { unknownSources: error.cause.addresses }),
        }),
      );
      if (options.signal?.aborted) return;
      await finish(done, id);
    }
  };
  await Promise.all([
    ...Array.from({ length: ROWS_AT_ONCE }, work),
    eachInTurns(others, ([id, row]) => finish(row, id)),
  ]).catch((error: unknown) => {
    if (!options.signal?.aborted) throw error;
  });
}

export interface QueueOptions extends ResolveOptions, Pick<RowOptions, 'advisories' | 'advisoriesOf' | 'outsideNotes'> {
  /** The addresses that the user has agreed to ask, although only a lockfile or a project names them. */
  agreed?: string[];
  /** The old side is what the user installs from today, so its own indexes and its base's settings count as theirs. */
  trustsOld?: boolean;
  /** A folder to search for uses, where the queue is not a project's. */
  searched?: string | undefined;
  /** The rows come from that folder's own lockfiles. */
  ownsLockfiles?: boolean;
}

/** Fetches and analyses each row that waits, from the most pressing. One that fails stops no other. */
export function runQueue(
  {
    rows,
    project,
    files,
    indexes = { old: [], new: [] },
  }: Pick<UpgradePlan, 'rows' | 'project'> & Partial<UpgradePlan>,
  runJob: RunJob,
  { agreed = [], trustsOld = false, searched: given, ownsLockfiles = project !== undefined, ...options }: QueueOptions,
  listener: Listener,
): Promise<void> {
  const allowed = [
    ...(trustsOld ? indexes.old : []),
    ...spellingsOf(agreed, [...indexes.old, ...indexes.new]),
    ...(trustsOld ? agreed : []),
  ];
  const folder = project?.folder ?? given;
  const searched = folder === undefined ? undefined : { folder, ownsLockfiles };
  const held: Artifact[] = [];
  const work = (onRow: Listener['onRow']) => {
    const run = (base?: BaseConfiguration) =>
      runRows(rows, runJob, { ...options, allowed, base, searched }, held, onRow);
    return project ? withBaseConfiguration(project, trustsOld, run) : run();
  };
  const { offline = false, signal, onProgress } = options;
  const locks = project ? { commit: project.commit } : files && { files };
  const asking = searched && locks && { ...searched, locks, offline, allowed, trustsOld, signal, onProgress };
  return (asking ? withCheckers(rows, asking, listener.onRow, work) : work(listener.onRow)).finally(() => {
    listener.onEnd();
    releaseArtifacts(held);
  });
}
