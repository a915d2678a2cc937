import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { ecosystemOf } from '../../ecosystems';
import { type Artifact, NOTHING, type Origin } from '../../model/artifact';
import { failedChecks, withImpact } from '../../model/checks';
import { TareError, causeOf } from '../../model/errors';
import { failedSearch } from '../../model/project';
import { inReviewOrder } from '../../model/queue-order';
import { SIDES, type Side } from '../../model/report';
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
}

/** Null for a package with no old side, in which nothing can break. */
function searchFor({ upgrade, requests }: PlannedUpgrade, { searched }: RowOptions): RowSearch | null {
  if (!searched || !requests?.old) return null;
  const { ecosystem, name, direct, lockfiles } = upgrade;
  return { ecosystem, name, direct, folder: searched.folder, lockfiles: searched.ownsLockfiles ? lockfiles : null };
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

async function compared(
  row: PlannedUpgrade,
  runJob: RunJob,
  options: RowOptions,
  held: Artifact[],
): Promise<PlannedUpgrade> {
  const { upgrade } = row;
  const requests = row.requests!;
  const artifacts = await resolveSides({ old: requests.old ?? NOTHING, new: requests.new ?? NOTHING }, options);
  held.push(artifacts.old, artifacts.new);
  const fetched = SIDES.filter((side) => requests[side]);
  for (const side of fetched) {
    // The registries also take tags and ranges, but a lockfile means one version.
    const version = requests[side]!.version!;
    if (ecosystemOf(upgrade.ecosystem)!.compareVersions(version, artifacts[side].origin!.version) !== 0)
      throw new TareError(`${upgrade.name} ${version}: no such version was found`);
  }
  const origin = artifacts.new.origin!;
  const known = [...upgrade.findings, ...standingFindings(origin, upgrade)];
  const { keys, preview, codeDigests, ...figures } = await runJob('analyse', artifacts, searchFor(row, options), known);
  const isVerified = (side: Side) => Boolean(requests[side]?.hashes?.length);
  const unverified = fetched.filter((side) => !isVerified(side));
  const notes = [
    ...upgrade.notes,
    ...(unverified.length > 0
      ? [`The lockfile has no hash that can check the ${unverified.join(' or the ')} download.`]
      : []),
    ...(artifacts.new.warning ? [artifacts.new.warning] : []),
  ];
  const verified = { old: isVerified('old'), new: isVerified('new') };
  const pinOf = (side: Side) => {
    const [pin, { cached }] = [row.pins![side], artifacts[side]];
    return pin && cached && pin.digests.length === 0 ? { ...pin, digests: [`sha256:${cached}`] } : pin;
  };
  return {
    ...row,
    ...(row.pins && { pins: { old: pinOf('old'), new: pinOf('new') } }),
    preview,
    codeDigests,
    upgrade: { ...upgrade, ...figures, verified, notes, published: origin.published },
    sides: { old: keptSide(artifacts.old), new: keptSide(artifacts.new) },
    keys,
  };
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
  { onRow, onEnd }: Listener,
): Promise<void> {
  const held: Artifact[] = [];
  const shared = { ...options, setups: new Map() };
  const isUnsearched = (row: PlannedUpgrade) => row.sides && !row.upgrade.project && searchFor(row, options);
  const waiting = inReviewOrder(rows.map((row, id) => ({ ...row.upgrade, id })))
    .map(({ id }) => [id, rows[id]!] as const)
    .filter(([, row]) => isWaiting(row.upgrade) || isUnsearched(row))
    .values();
  const work = async () => {
    for (const [id, { unknownSources: _, ...row }] of waiting) {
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
      onRow(done, id);
    }
  };
  await Promise.all(Array.from({ length: ROWS_AT_ONCE }, work)).finally(() => {
    onEnd();
    releaseArtifacts(held);
  });
}

export interface QueueOptions extends ResolveOptions {
  /** The addresses that the user has agreed to ask, although only a lockfile or a project names them. */
  agreed?: string[];
  /** The old side is what the user installs from today, so its own indexes and its base's settings count as theirs. */
  trustsOld?: boolean;
  /** A folder to search for uses, where the queue is not a project's. */
  searched?: string | undefined;
}

/** Fetches and analyses each row that waits, from the most pressing. One that fails stops no other. */
export function runQueue(
  { rows, project, indexes = { old: [], new: [] } }: Pick<UpgradePlan, 'rows' | 'project'> & Partial<UpgradePlan>,
  runJob: RunJob,
  { agreed = [], trustsOld = false, searched: given, ...options }: QueueOptions,
  listener: Listener,
): Promise<void> {
  const allowed = [
    ...(trustsOld ? indexes.old : []),
    ...spellingsOf(agreed, [...indexes.old, ...indexes.new]),
    ...(trustsOld ? agreed : []),
  ];
  const folder = project?.folder ?? given;
  const searched = folder === undefined ? undefined : { folder, ownsLockfiles: project !== undefined };
  const run = (base?: BaseConfiguration) => runRows(rows, runJob, { ...options, allowed, base, searched }, listener);
  return project ? withBaseConfiguration(project, trustsOld, run) : run();
}
