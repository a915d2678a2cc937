import { useEffect, useRef } from 'react';
import { neighbour } from '../../app/model/releases';
import type { Sides } from '../../app/model/report';
import type { Wanted } from '../../app/model/source';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { showNotice, whileShowing } from '../shell/notices';

export type PackageName = Pick<Wanted, 'ecosystem' | 'name'>;
type Versions = Sides<string | null>;

/** Offers the commands that move both sides by one release. A null version is the nothing before a first release. */
export function useReleaseSteps(
  pkg: PackageName | null,
  versions: Versions,
  onStep: (versions: Versions) => unknown,
): void {
  const asking = useRef<AbortController>(null);
  // An answer is for the versions that were on screen when it was asked for.
  useEffect(() => () => asking.current?.abort(), [versions.old, versions.new]);

  async function step(direction: -1 | 1): Promise<unknown> {
    asking.current?.abort();
    const { signal } = (asking.current = new AbortController());
    const { ecosystem, name } = pkg!;
    const word = direction < 0 ? 'earlier' : 'later';
    const { rows, offline } = await whileShowing(
      `Asking the registry for ${word} releases…`,
      call('versions', { ecosystem, name }),
      signal,
    );
    const move = (version: string | null) => (version && neighbour(rows, version, direction)?.version) ?? null;
    const next = {
      old: versions.old === null && direction > 0 ? versions.new : move(versions.old),
      new: move(versions.new),
    };
    const isFirstRelease = direction < 0 && versions.old !== null && offline === null;
    if (next.new !== null && (next.old !== null || isFirstRelease)) return onStep(next);
    return showNotice({
      kind: 'info',
      message: `There is no ${word} release${offline === null ? '' : ' in the cache'}.`,
    });
  }

  useCommand('previousRelease', () => step(-1), pkg !== null);
  useCommand('nextRelease', () => step(1), pkg !== null);
}
