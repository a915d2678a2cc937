import { neighbour } from '../../app/model/releases';
import type { Sides } from '../../app/model/report';
import type { Wanted } from '../../app/model/source';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { showNotice } from '../shell/notices';

export type PackageName = Pick<Wanted, 'ecosystem' | 'name'>;
type Versions = Sides<string | null>;

/** Offers the commands that move both sides by one release. A null version is the nothing before a first release. */
export function useReleaseSteps(
  pkg: PackageName | null,
  versions: Versions,
  onStep: (versions: Versions) => void,
): void {
  async function step(direction: -1 | 1): Promise<void> {
    const { rows, offline } = await call('versions', { ecosystem: pkg!.ecosystem, name: pkg!.name });
    const move = (version: string | null) => (version && neighbour(rows, version, direction)?.version) ?? null;
    const next = {
      old: versions.old === null && direction > 0 ? versions.new : move(versions.old),
      new: move(versions.new),
    };
    const isFirstRelease = direction < 0 && versions.old !== null && offline === null;
    if (next.new !== null && (next.old !== null || isFirstRelease)) return onStep(next);
    const message = `There is no ${direction < 0 ? 'earlier' : 'later'} release${offline === null ? '' : ' in the cache'}.`;
    showNotice({ kind: 'info', message });
  }
  useCommand('previousRelease', () => step(-1), pkg !== null);
  useCommand('nextRelease', () => step(1), pkg !== null);
}
