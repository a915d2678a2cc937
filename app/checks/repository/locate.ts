// Finds the commit of a release.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { TareError, naming } from '../../model/errors';
import { MIB } from '../../model/limits';
import { type FoundCommit, type SourceClaims, shortCommit } from '../../model/repository';
import { shownAddress } from '../../model/shown-address';
import { listedFew } from '../../model/wording';
import { folders } from '../../platform/system/folders';
import { surroundings } from '../../platform/system/surroundings';
import { readSettings } from '../../platform/store/settings-file';
import { type Repository, openClone } from './local';
import { openRemote } from './remote';
import { tagsOfRelease } from './tags';

export interface SourceRequest {
  /** A clone's folder, or an address. */
  repository: string;
  ref?: string | undefined;
  offline?: boolean | undefined;
  signal?: AbortSignal;
}

/** A commit, and the folder in which git can read it. */
export interface Located {
  found: FoundCommit;
  gitFolder: string;
}

type Found = Pick<FoundCommit, 'commit' | 'foundBy' | 'foundIn' | 'notes'>;

const TAGS = 'refs/tags/';

async function fromClaims(repository: Repository, { name, version, recorded, tag }: SourceClaims): Promise<Found> {
  const all = [...repository.refs.keys()].filter((ref) => ref.startsWith(TAGS)).map((ref) => ref.slice(TAGS.length));
  const fitting = tagsOfRelease(all, name ?? '', version ?? '');
  // A POM inherits its tag, or keeps that of an earlier release.
  const tags = tag !== null && all.includes(tag) && (fitting.length === 0 || fitting.includes(tag)) ? [tag] : fitting;
  const tips = new Set(tags.map((each) => repository.refs.get(TAGS + each)));
  const notes: string[] = [];
  if (recorded) {
    const isHash = /^[\da-f]{7,64}$/i.test(recorded.commit);
    const commit = isHash ? await repository.obtain(recorded.commit) : null;
    // A tag may be named like a hash.
    if (commit?.startsWith(recorded.commit.toLowerCase())) {
      if (tips.size > 0 && !tips.has(commit)) notes.push(`The tag ${tags[0]} is on another commit.`);
      return { commit, foundBy: 'record', foundIn: recorded.where, notes };
    }
    const fault = isHash
      ? `${shortCommit(recorded.commit)}, which could not be had from the repository`
      : 'not hexadecimal';
    notes.push(`The commit recorded in ${recorded.where} is ${fault}.`);
  }
  const commit = tips.size === 1 ? await repository.obtain(TAGS + tags[0]) : null;
  if (commit) return { commit, foundBy: 'tag', foundIn: tags[0]!, notes };
  const cause =
    tips.size > 1
      ? `the tags ${listedFew(tags)} are on different commits`
      : version === null
        ? 'the package states no version to find a tag by'
        : `it has no tag for ${version}, such as v${version.replace(/^v/, '')}`;
  throw new TareError([`${cause}; name the tag, the branch or the whole hash.`, ...notes].join(' '));
}

async function fromRef(repository: Repository, ref: string): Promise<Found> {
  const commit = await repository.obtain(ref);
  if (commit === null) throw new TareError(`it has no tag, branch or commit ${ref}`);
  return { commit, foundBy: 'ref', foundIn: ref, notes: [] };
}

const pathOf = (given: string) => resolve(surroundings().cwd, given);

function open({ repository, offline, signal }: SourceRequest): Promise<Repository> {
  if (existsSync(pathOf(repository)) || !/^(?:[a-z][a-z+]+:|[\w.-]+@)/i.test(repository))
    return openClone(pathOf(repository), signal);
  if (offline) throw new TareError('Tare is offline; give the folder of a clone');
  const limitBytes = readSettings(folders().settingsFile).cacheLimitMegabytes * MIB;
  return openRemote(repository, { limitBytes, signal });
}

/** What was fetched is deleted when `work` ends. */
export async function withCommit<T>(
  claims: SourceClaims,
  request: SourceRequest,
  work: (located: Located) => Promise<T>,
): Promise<T> {
  const label = existsSync(pathOf(request.repository)) ? request.repository : shownAddress(request.repository);
  const repository = await naming(label, () => open(request));
  try {
    const found = await naming(label, async () => {
      const own = await (request.ref === undefined ? fromClaims(repository, claims) : fromRef(repository, request.ref));
      const tips = [...repository.refs].filter(([, tip]) => tip === own.commit).map(([ref]) => ref);
      const tip = tips.find((ref) => ref === TAGS + own.foundIn) ?? tips.find((ref) => ref.startsWith(TAGS)) ?? tips[0];
      return { ...own, repository: label, heldBy: tip ?? (await repository.holderOf(own.commit)) };
    });
    return await work({ found, gitFolder: repository.folder });
  } finally {
    repository.close();
  }
}
