// From what the user typed to two artifacts on disk.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { closeArchive, readSnapshot } from '../core/snapshot';
import { type Artifact, NOTHING } from '../model/artifact';
import { TareError } from '../model/errors';
import type { AdvisoryOptions, Gate, SideOptions } from '../model/jobs';
import type { Side, Sides } from '../model/report';
import { folders } from '../platform/system/folders';
import type { Job } from './engine';

/** A job that takes one side has no old one. */
interface SideTexts {
  old: string | null;
  new: string;
}

/** An existing path always wins. A prefix has two letters or more, unlike a Windows drive. */
export const isLocal = (text: string, cwd: string) =>
  existsSync(resolve(cwd, text)) || !/^(?:[a-z]{2,}:|@[^/]+$)/i.test(text);

const VERSION = /^(?:v?\d[\w.+!-]*|latest|next)$/;
const ARCHIVE = /\.(?:t[gbx]z|gz|bz2|xz|zst|tar|zip|whl|egg|jar|gem|crate)$/i;

/** After a published OLD, `5.1.0` stands for `@5.1.0`, which PowerShell cannot pass on. An existing path still wins. */
export function newSideAfter(before: string, after: string, cwd: string): string {
  const isVersion = VERSION.test(after) && !ARCHIVE.test(after) && !existsSync(resolve(cwd, after));
  return isVersion && !isLocal(before, cwd) ? `@${after}` : after;
}

export const localArtifact = (text: string, job: Job): Artifact => ({ path: job.pathOf(text), label: text });

/** How a job reaches registries and repositories. */
export async function networkOf({ isOffline, onProgress, signal }: Job) {
  const { readNetworkSettings } = await import('../registry/settings');
  return { offline: readNetworkSettings().offline || isOffline, onProgress, signal };
}

/** Null unless the user has asked for advisories. With no settings and no option, none of their code is loaded. */
export async function advisorySourceFor(options: AdvisoryOptions & { failOn?: readonly Gate[] }) {
  const advisories =
    options.failOn?.includes('vulnerable') || options.advisoriesFrom !== undefined || options.advisories;
  if (advisories === false || (!advisories && !existsSync(folders().settingsFile))) return null;
  if (!advisories && !(await import('../platform/store/settings-file')).readSettings(folders().settingsFile).advisories)
    return null;
  return (await import('../advisories')).advisorySourceOf(options.advisoriesFrom);
}

/** The package that a bare `@VERSION` on the other side belongs to. */
async function packageIn(artifact: Artifact) {
  const { identity, archive } = await readSnapshot(artifact);
  closeArchive(archive);
  const { ecosystem, name } = identity;
  if (ecosystem !== null && name !== null) return { ecosystem, name };
  throw new TareError(
    `${artifact.label}: it names no package, so the other side needs a whole spec, such as npm:NAME@VERSION`,
  );
}

/** Two local sides load nothing of the registries or the cache. */
export async function withSides<Answer>(
  given: SideTexts,
  options: SideOptions,
  job: Job,
  work: (artifacts: Sides<Artifact>) => Promise<Answer>,
): Promise<Answer> {
  const texts = given.old === null ? given : { ...given, new: newSideAfter(given.old, given.new, job.pathOf('.')) };
  const localOf = (text: string | null) =>
    text === null ? NOTHING : isLocal(text, job.pathOf('.')) && localArtifact(text, job);
  const local = { old: localOf(texts.old), new: localOf(texts.new) };
  if (local.old && local.new) return work({ old: local.old, new: local.new });

  const [{ atVersion, isBareVersion, specOf }, { releaseArtifacts, resolveSides }] = await Promise.all([
    import('../registry/spec'),
    import('../registry/resolve'),
  ]);
  const requestOf = async (side: Side, other: Side) => {
    if (local[side]) return local[side];
    const [text, beside] = [texts[side]!, texts[other] !== null && local[other]];
    const named = () => (beside ? packageIn(beside) : specOf(texts[other] ?? text));
    const wanted = isBareVersion(text) ? atVersion(await named(), text) : await specOf(text);
    return { ...wanted, file: options[`${side}File`] ?? options.file ?? wanted.file };
  };
  const requests = { old: await requestOf('old', 'new'), new: await requestOf('new', 'old') };
  const artifacts = await resolveSides(requests, await networkOf(job));
  try {
    if (artifacts.new.warning) job.notice(`warning: ${artifacts.new.warning}`);
    return await work(artifacts);
  } finally {
    releaseArtifacts(Object.values(artifacts));
  }
}
