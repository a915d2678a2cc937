import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { Artifact } from '../app/model/artifact';
import { TareError } from '../app/model/errors';
import type { Source } from '../app/model/source';
import { looksOf } from '../app/upgrades/looks';

/** The paths that the user has dropped, picked or typed on the command line, by token. The page can open no other. */
const chosenPaths = new Map<string, string>();

export function admitPath(path: string): Extract<Source, { kind: 'chosen' }> {
  const token = randomUUID();
  chosenPaths.set(token, path);
  return { kind: 'chosen', token, label: basename(path), looksLike: looksOf(path) };
}

export function artifactFor(source: { token: string }): Artifact {
  const path = chosenPaths.get(source.token);
  if (path === undefined) throw new TareError('That file was not chosen in this window. Drop it or open it again.');
  return { path, label: basename(path) };
}
