import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { Artifact } from '../app/model/artifact';
import { TareError } from '../app/model/errors';
import type { Source } from '../app/model/source';
import { looksOf } from '../app/upgrades/looks';

/** What the user has dropped, picked, typed on the command line or had fetched, by token. The page can open nothing else. */
const chosen = new Map<string, Artifact>();

export function admitArtifact(artifact: Artifact): Extract<Source, { kind: 'chosen' }> {
  const token = randomUUID();
  chosen.set(token, artifact);
  return { kind: 'chosen', token, label: artifact.label };
}

export function admitPath(path: string): Extract<Source, { kind: 'chosen' }> {
  return { ...admitArtifact({ path, label: basename(path) }), looksLike: looksOf(path) };
}

/** By token: the cache's copy of what was first compared, or null if none could be made. */
const copies = new Map<string, Promise<Artifact | null>>();

/** From now on the token stands for these bytes, whatever becomes of the path. */
export function rememberCopy({ token }: { token: string }, copy: Promise<Artifact | null>): void {
  copies.set(token, copy);
}

export const contentFor = async (source: { token: string }) => (await copies.get(source.token)) ?? artifactFor(source);

export function artifactFor(source: { token: string }): Artifact {
  const artifact = chosen.get(source.token);
  if (!artifact) throw new TareError('That file was not chosen in this window. Drop it or open it again.');
  return artifact;
}
