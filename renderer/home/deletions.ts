import { formatCount } from '../../app/model/wording';
import { call } from '../bridge';
import { showError, showNotice, useNotice } from '../shell/notices';

/** The entries that an Undo on screen would bring back. */
const undoable = new WeakMap<object, string[]>();

/** One Undo covers every entry that is deleted while it is offered. */
export async function deleteFromHistory(entry: string, title: string): Promise<void> {
  await call('deleteEntry', { entry, deleted: true });
  const { notice } = useNotice.getState();
  const entries = [...new Set([...((notice && undoable.get(notice)) ?? []), entry])];
  const run = () =>
    Promise.all(entries.map((each) => call('deleteEntry', { entry: each, deleted: false }))).catch(showError);
  const message = `Deleted ${entries.length > 1 ? `${formatCount(entries.length)} entries` : title} from the history.`;
  const next = { kind: 'info' as const, message, action: { label: 'Undo', run } };
  undoable.set(next, entries);
  showNotice(next);
}

/** Clearing the cache makes every deletion final. */
export function withdrawUndo(): void {
  const { notice } = useNotice.getState();
  if (notice && undoable.has(notice)) showNotice(null);
}
