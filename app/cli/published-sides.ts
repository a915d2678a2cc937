import { closeArchive, readSnapshot } from '../engine/snapshot';
import { type Artifact, NOTHING } from '../model/artifact';
import { TareError } from '../model/errors';
import type { Side, Sides } from '../model/report';
import type { Wanted } from '../model/source';
import { releaseArtifacts, resolveSides } from '../registry/resolve';
import { atVersion, isBareVersion, specOf } from '../registry/spec';
import { readNetworkSettings } from '../store/settings-file';
import { isLocal, localArtifact } from './local-side';
import { printNotice, showProgress } from './terminal';

export interface SideOptions {
  offline?: true;
  file?: string;
  oldFile?: string;
  newFile?: string;
}

/** A command that takes one side has no old one. */
export interface SideTexts {
  old: string | null;
  new: string;
}

/** The package that a bare `@VERSION` on the other side belongs to. */
async function packageIn(text: string): Promise<Pick<Wanted, 'ecosystem' | 'name'>> {
  if (!isLocal(text)) return specOf(text);
  const { identity, archive } = await readSnapshot(localArtifact(text));
  closeArchive(archive);
  const { ecosystem, name } = identity;
  if (ecosystem === null || name === null)
    throw new TareError(`${text}: it names no package, so the other side needs a whole spec, such as npm:NAME@VERSION`);
  return { ecosystem, name };
}

export async function withPublishedSides(
  texts: SideTexts,
  options: SideOptions,
  work: (artifacts: Sides<Artifact>) => Promise<void>,
): Promise<void> {
  const requestOf = async (side: Side, other: Side) => {
    const text = texts[side];
    if (text === null) return NOTHING;
    if (isLocal(text)) return localArtifact(text);
    const wanted = isBareVersion(text) ? atVersion(await packageIn(texts[other] ?? text), text) : await specOf(text);
    return { ...wanted, file: options[`${side}File`] ?? options.file ?? wanted.file };
  };
  const requests = { old: await requestOf('old', 'new'), new: await requestOf('new', 'old') };
  const offline = readNetworkSettings().offline || options.offline;
  const artifacts = await resolveSides(requests, { offline, onProgress: showProgress });
  try {
    if (artifacts.new.warning) printNotice(`warning: ${artifacts.new.warning}`);
    await work(artifacts);
  } finally {
    releaseArtifacts(Object.values(artifacts));
  }
}
