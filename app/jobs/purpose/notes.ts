// Release notes for a package that holds none: from its source archive, and once the user agrees from its repository.
import { hostedReleaseNotes } from '../../checks/repository/hosted-releases';
import { withCommit } from '../../checks/repository/locate';
import { NOTHING } from '../../model/artifact';
import { NotPublished, causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import type { OutsideNotes, ReleaseNotes } from '../../model/release-notes';
import { type Sides, bySide } from '../../model/report';
import { isMissing } from '../../platform/network/failure';
import { cacheNameFor, cachePath, keptJson, writeWhole } from '../../platform/store/cache';
import { readSettings } from '../../platform/store/settings-file';
import { folders } from '../../platform/system/folders';
import { releaseArtifacts, resolveSides } from '../../registry/resolve';
import { type About, type Means, requestBeside } from './about';

/** Past this, a source archive is mostly data or another project's code, and too much to fetch for its notes. */
const MAX_SDIST_BYTES = 20 * MIB;

interface NotesRequest {
  /** The user has agreed, for this once, that the repository is asked. By default, as the settings say. */
  agreed?: boolean | undefined;
  /** A clone or an address that the user gave, and the ref to read there. */
  repo?: string | undefined;
  ref?: string | undefined;
}

async function fromSdist({ artifacts, later }: About, versions: Sides<string>, { network, run }: Means) {
  const { origin, isWheelsOnly } = artifacts[later];
  if (origin?.ecosystem !== 'pypi' || !origin.file.endsWith('.whl') || isWheelsOnly) return null;
  const request = { ...requestBeside(origin, origin.version), file: 'sdist' };
  const options = { ...network, recent: true, maxBytes: MAX_SDIST_BYTES };
  // What the registry says of the release today is known from its wheel, so a cached archive needs no request.
  const sides = await resolveSides({ old: NOTHING, new: request }, { ...options, offline: true })
    .catch(() => resolveSides({ old: NOTHING, new: request }, options))
    .catch((error: Error) => {
      if (error.cause instanceof NotPublished) return null;
      throw error;
    });
  try {
    const notes = sides && (await run('notesInArchive', [sides.new, versions]));
    return notes && { ...notes, outside: sides.new.origin!.file };
  } finally {
    releaseArtifacts([sides?.new]);
  }
}

/** Null where the package has notes of its own, or is not two versions. It never fails: its problems say what was not read. */
export async function outsideNotesOf(
  subject: About,
  { agreed, repo, ref }: NotesRequest,
  means: Means,
): Promise<OutsideNotes | null> {
  const { artifacts, identities, later, claims, hasNotes } = subject;
  const [{ ecosystem, name }, { network, run }] = [identities[later], means];
  const versions = bySide(identities, ({ version }) => version ?? '');
  if (hasNotes || name === null || !versions.old || !versions.new || versions.old === versions.new) return null;
  const problems: string[] = [];
  const attempt = (where: string, read: () => Promise<ReleaseNotes | null>) =>
    read().catch((error: unknown) => {
      network.signal?.throwIfAborted();
      if (!isMissing(error)) problems.push(`${where} could not be read: ${causeOf(error).replace(/\.?$/, '.')}`);
      return null;
    });
  const settings = readSettings(folders().settingsFile);
  const isAgreed = agreed ?? (settings.repositoryNotes || settings.repositoryNotesFor.includes(`${ecosystem}:${name}`));
  const { address } = claims;

  const inCommit = (repository: string) =>
    attempt('Its repository', () =>
      withCommit(
        claims,
        {
          repository,
          ref: later === 'new' ? ref : undefined,
          offline: network.offline,
          ...(network.signal && { signal: network.signal }),
        },
        (located) => run('notesInCommit', [artifacts[later], located, versions]),
      ),
    );
  async function fromHost(host: string): Promise<ReleaseNotes | null> {
    const path = cachePath('notes', cacheNameFor(host, name, versions));
    const kept = keptJson<ReleaseNotes>(path);
    const notes =
      kept ??
      (await inCommit(host)) ??
      (network.offline
        ? null
        : await attempt('Its releases', () => hostedReleaseNotes(host, name!, versions, network)));
    if (notes && !kept) writeWhole(path, JSON.stringify(notes));
    return notes;
  }

  const releaseNotes =
    (await attempt('Its source archive', () => fromSdist(subject, versions, means))) ??
    (repo === undefined ? null : await inCommit(repo)) ??
    (isAgreed && address !== null && repo === undefined ? await fromHost(address) : null);
  const link = URL.parse(claims.changelog ?? address?.replace(/\.git$/, '') ?? '');
  return {
    releaseNotes,
    link: link && link.origin + link.pathname,
    unasked: !releaseNotes && !isAgreed && repo === undefined && address !== null ? new URL(address).host : null,
    problems: releaseNotes ? [] : problems,
  };
}
