import { create } from 'zustand';
import type { Offer } from '../../app/model/ipc/window';
import type { Source } from '../../app/model/source';
import { call } from '../bridge';
import { closeComparison, compare, onComparisonChange } from '../comparison/store';
import { closeQueue, openQueue } from '../queue/store';
import { showDialog } from '../shell/dialogs';
import { showError, showNotice } from '../shell/notices';

const NAMED_IN_A_REFUSAL = 4;

/** A side that waits for its partner. */
export const useFirstSide = create<{ first: Source | null }>(() => ({ first: null }));

export function setFirstSide(first: Source | null): void {
  useFirstSide.setState({ first });
}

onComparisonChange(() => setFirstSide(null));

const isLockfile = (source: Source): source is Extract<Source, { kind: 'chosen' }> =>
  source.kind === 'chosen' && source.looksLike === 'lockfile';

function start(before: Source, after: Source, ordered: boolean): void {
  if (isLockfile(before) && isLockfile(after)) openQueue({ kind: 'lockfiles', old: before, new: after, ordered });
  else compare({ old: before, new: after }, ordered);
}

/** Two sides start a comparison, or a queue. A single one waits for the next. */
export function acceptOffer({ sources, ordered, fromLink, problem }: Offer): void {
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
  const { first } = useFirstSide.getState();
  closeQueue();
  if (two) start(one, two, ordered);
  else if (first) start(first, one, true);
  else closeComparison();
  setFirstSide(two || first ? null : one);
}

export async function chooseSides(kind: 'archives' | 'folder'): Promise<void> {
  acceptOffer({ sources: await call('choose', { kind }), ordered: false });
}
