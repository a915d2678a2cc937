import type { Sides } from '../../app/model/report';
import { useComparison } from '../comparison/store';
import { showError } from '../shell/notices';
import { changeSides } from '../versions/change-sides';
import { closeTimelineDialog } from './store';

/** Compares two releases of the open package. Back returns to the wider range. */
export function narrowTo(versions: Sides<string>): void {
  const { sides } = useComparison.getState();
  const { ecosystem, name } = sides!.new.origin!;
  closeTimelineDialog();
  if (versions.old === sides!.old.origin!.version && versions.new === sides!.new.origin!.version) return;
  const [before, after] = [versions.old, versions.new].map((version) => ({ ecosystem, name, version }));
  changeSides({ old: before!, new: after! }).catch(showError);
}
