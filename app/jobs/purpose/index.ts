// What an upgrade is for, beyond what its two archives hold, for a job that has the comparison open.
import type { AdvisorySource } from '../../advisories';
import { analyse } from '../../checks';
import { insightsOf } from '../../checks/insights';
import { fixPlacesIn } from '../../checks/fixes';
import { pinsOf } from '../../checks/manifest/pins';
import type { Purpose } from '../../checks/result';
import type { Comparison } from '../../core/comparison';
import { TareError } from '../../model/errors';
import type { DiffOptions } from '../../model/jobs';
import { bySide } from '../../model/report';
import { openPool } from '../../platform/threads/pool';
import type { Options } from '../../registry/catalogue';
import { type Means, aboutOf } from './about';
import type { PurposeJobs } from './purpose.thread';

/** A report is one text, so it waits for the pinned packages. A registry gets this long after the package's own answer. */
const WRAPPED_WAIT_MS = 10_000;

export interface PurposeRequest extends Pick<DiffOptions, 'repo' | 'ref' | 'releaseNotes'> {
  advisories: AdvisorySource | null;
  /** The report has a place for notes and for pinned packages, as a summary and a patch have not. */
  isFull: boolean;
}

export async function purposeOf(
  comparison: Comparison,
  asked: PurposeRequest,
  options: () => Promise<Options>,
): Promise<Purpose> {
  const [ended, late] = [new AbortController(), new AbortController()];
  async function meansUntil(stop: AbortSignal): Promise<Means> {
    const network = await options();
    const whole = AbortSignal.any([ended.signal, ...(network.signal ? [network.signal] : [])]);
    const { run } = openPool<PurposeJobs>('purpose', { size: 1, signal: whole });
    return { network: { ...network, signal: AbortSignal.any([stop, whole]) }, run };
  }
  const artifacts = bySide(comparison, ({ artifact }) => artifact);
  const isPublished = Boolean(artifacts.old.origin && artifacts.new.origin);
  const pins = asked.isFull && isPublished ? await pinsOf(comparison) : null;
  const wrapped = pins?.length
    ? import('./wrapped').then(async ({ wrappedOf }) => wrappedOf({ artifacts, pins }, await meansUntil(late.signal)))
    : pins && [];
  let timer: NodeJS.Timeout | undefined;
  try {
    // The pinned packages are fetched while the package's own analysis runs.
    if (asked.isFull) await Promise.all([analyse(comparison)('folding'), insightsOf(comparison)]);
    const reason = new TareError(`it had not arrived ${WRAPPED_WAIT_MS / 1000} s after the package's own answer`);
    timer = setTimeout(() => late.abort(reason), WRAPPED_WAIT_MS);
    const about = await aboutOf(comparison);
    const request = { agreed: asked.releaseNotes, repo: asked.repo, ref: asked.ref };
    const notes = about.hasNotes
      ? null
      : await (await import('./notes')).outsideNotesOf(about, request, await meansUntil(ended.signal));
    const lookedUp = asked.advisories
      ? await (
          await import('./advisories')
        ).advisoriesOf(
          about,
          asked.advisories,
          await meansUntil(ended.signal),
          notes?.releaseNotes?.notes ?? [],
          (...search) => fixPlacesIn(comparison, ...search),
        )
      : undefined;
    return { lookedUp, outsideNotes: notes, wrapped: await wrapped };
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}
