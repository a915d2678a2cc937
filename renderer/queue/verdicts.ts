// Giving verdicts on a row, a group or the marked rows, and undoing them.
import type { Verdict } from '../../app/model/review';
import { type QueueRow, isWaiting } from '../../app/model/upgrades';
import { formatCount, plural } from '../../app/model/wording';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { showError, showNotice } from '../shell/notices';
import { lineAfterVerdict } from './listing';
import { sortedForVerdict } from './selection';
import { chosenRows, focusQueueList, queuePosition, step } from './steps';
import { hearReviews, selectLine, useQueue } from './store';

type Decision = Verdict['decision'] | null;

/** Taking verdicts back from several rows leaves those of colleagues. */
function rowsTaking(decision: Decision, rows: QueueRow[]): QueueRow[] {
  if (rows.length === 1) return rows.filter((row) => !isWaiting(row));
  return decision ? sortedForVerdict(rows).covered : rows.filter(({ verdict }) => verdict);
}

async function undo(queue: number): Promise<void> {
  const { id, undoable } = useQueue.getState();
  if (id !== queue || undoable.length === 0) return;
  useQueue.setState({ undoable: undoable.slice(0, -1) });
  showNotice(null);
  selectLine(undoable.at(-1)!);
  focusQueueList();
  hearReviews(queue, await call('undoJudgement', { queue }));
}

function announce(queue: number, decision: Decision, count: number, apart: number): void {
  const done = { approved: 'Approved', rejected: 'Rejected', none: 'Took back the verdicts on' }[decision ?? 'none'];
  const rest = ` ${formatCount(apart)} more ${apart === 1 ? 'needs its' : 'need their'} own decision.`;
  showNotice({
    kind: 'info',
    message: `${done} ${plural(count, 'package')}.${decision && apart > 0 ? rest : ''}`,
    action: { label: 'Undo', run: () => void undo(queue).catch(showError) },
  });
}

async function judge(decision: Decision): Promise<void> {
  const [position, { id: queue, marked, note, selected }] = [queuePosition(), useQueue.getState()];
  const chosen = chosenRows(position, marked);
  const rows = rowsTaking(decision, chosen);
  if (rows.length === 0) return;
  const stored = call('judgeUpgrades', { queue, rows: rows.map(({ id }) => id), decision, note: note.trim() });
  // The notice's Undo would now undo this verdict.
  showNotice(null);
  if (useComparison.getState().sources) step(1);
  else if (decision) selectLine(lineAfterVerdict(position.lines, position.at, rows)?.id ?? selected);
  const reviews = await stored;
  if (useQueue.getState().id !== queue) return;
  hearReviews(queue, reviews);
  useQueue.setState(({ undoable }) => ({ undoable: [...undoable, selected] }));
  if (chosen.length > 1) announce(queue, decision, rows.length, sortedForVerdict(chosen).apart.length);
}

/** `rows` are the ones on screen: no other can be given a verdict. */
export function useVerdicts(rows: QueueRow[], isInList: boolean): void {
  const canJudge = rowsTaking('approved', rows).length > 0;
  const canUndo = useQueue(({ undoable }) => undoable.length > 0);
  useCommand('approveUpgrade', () => judge('approved'), canJudge);
  useCommand('rejectUpgrade', () => judge('rejected'), canJudge);
  // A comparison has its own dialog for these.
  useCommand('clearUpgrade', () => judge(null), isInList && rowsTaking(null, rows).length > 0);
  useCommand('undoUpgrades', () => undo(useQueue.getState().id), isInList && canUndo);
}
