import type { Offer } from '../../app/model/ipc/window';
import type { Side, Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { call } from '../bridge';
import { closeDialogs, showDialog } from '../shell/dialogs';
import { showError, showNotice } from '../shell/notices';
import { compare, goHome, showQueue } from '../shell/screens';
import { endQueue } from '../queue/store';
import { pairUp, useSlots } from './slots';

const NAMED_IN_A_REFUSAL = 4;

const isLockfile = (source: Source): source is Extract<Source, { kind: 'chosen' }> =>
  source.kind === 'chosen' && source.looksLike === 'lockfile';

function start({ sources, ordered }: { sources: Sides<Source>; ordered: boolean }): void {
  const { old: before, new: after } = sources;
  if (isLockfile(before) && isLockfile(after))
    return showQueue({ kind: 'lockfiles', old: before, new: after, ordered });
  compare(sources, { ordered });
  endQueue();
}

/** Two sides start a comparison, or a queue. A single one waits for the next, in the slot that it was aimed at. */
export function acceptOffer({ sources, ordered, fromLink, problem }: Offer, aim: Side | null = null): void {
  const [one, two] = sources;
  if (problem) showError(problem);
  if (!one) return;
  if (fromLink && two) return showDialog({ kind: 'link', sources: { old: one, new: two } });
  if (sources.length > 2) {
    const names = sources
      .slice(0, NAMED_IN_A_REFUSAL)
      .map((source) => source.label)
      .join(', ');
    const more = sources.length > NAMED_IN_A_REFUSAL ? ', …' : '';
    showError(
      `Tare compares two files at a time, but got ${sources.length}: ${names}${more}. Choose the old one and the new one.`,
    );
    return;
  }
  showNotice(null);
  closeDialogs();
  const { waiting } = useSlots.getState();
  if (two) return start({ sources: { old: one, new: two }, ordered });
  if (waiting) return start(pairUp(waiting, { source: one, aim }));
  // Only the command line says which side a name is, and there a project's folder alone means the project.
  if (ordered && one.kind === 'chosen' && one.looksLike === 'project')
    return showQueue({ kind: 'folder', folder: one });
  goHome();
  useSlots.setState({ waiting: { source: one, aim } });
}

export async function chooseSides(kind: 'archives' | 'folder', aim: Side | null = null): Promise<void> {
  acceptOffer({ sources: await call('choose', { kind }), ordered: false }, aim);
}
