// Giving verdicts on a row, a group or the marked rows, and undoing them.
import type { Decision as Asked } from '../../app/model/review';
import { undecidedLaneOf } from '../../app/model/lanes';
import { withFamilies } from '../../app/model/queue-order';
import { type QueueRow, colleaguesRejections, isWaiting, overruleAdvice } from '../../app/model/upgrades';
import { formatCount, plural } from '../../app/model/wording';
import { call } from '../bridge';
import { runCommand, useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { showError, showNotice } from '../shell/notices';
import { firstLine, lineAfterVerdict, lineOfRow } from './listing';
import { sortedForVerdict } from './selection';
import { chosenRows, focusQueueList, openRow, queuePosition, step } from './steps';
import { hearReviews, refreshVerdicts, selectLine, settleRows, typeNote, useQueue } from './store';

type Decision = Asked['decision'];

/** Taking verdicts back from several rows passes over those that have none of the user's. */
function rowsTaking(decision: Decision, rows: QueueRow[]): QueueRow[] {
  if (rows.length === 1) return rows.filter((row) => !isWaiting(row));
  if (decision) return sortedForVerdict(rows, useQueue.getState().marked.size === 0).covered;
  const isShared = useQueue.getState().queue?.team?.isShared;
  return rows.filter(({ verdict, reviews }) => verdict ?? (isShared && reviews.some(({ isOwn }) => isOwn)));
}

/** Goes back to the row that it was on, or to the line that holds its rows. */
async function undo(queue: number): Promise<void> {
  if (useQueue.getState().id !== queue) return;
  showNotice(null);
  const { undone, ...reviews } = await call('undoJudgement', { queue });
  if (useQueue.getState().id !== queue) return;
  hearReviews(queue, reviews);
  const { lines } = queuePosition();
  const holder = lines.findLast(
    ({ kind, rows }) => kind !== 'row' && undone.filter((id) => rows.some((row) => row.id === id)).length > 1,
  );
  selectLine((holder ?? lineOfRow(lines, undone[0]!))?.id ?? undone[0]!);
  focusQueueList();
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

/** A build that is still loading gets a row of its own, since its verdict then differs from its package's. */
function idsWithBuilds(rows: QueueRow[]): number[] {
  const { buildsOf } = withFamilies(useQueue.getState().queue?.rows ?? []);
  const builds = rows.flatMap(buildsOf).filter((build) => !isWaiting(build));
  return [...new Set([...rows, ...builds].map(({ id }) => id))];
}

/** Those of the second lane that the filter shows. The list may still hold one there that has since come to stand out. */
export const quietRows = () =>
  (queuePosition().lines.find(({ id }) => id === 'quiet')?.rows ?? []).filter(
    (row) => undecidedLaneOf(row) === 'quiet',
  );

export async function approveUnread(rows: QueueRow[]): Promise<void> {
  const queue = useQueue.getState().id;
  const reviews = await call('judgeUpgrades', { queue, rows: idsWithBuilds(rows), decision: 'approved', unread: true });
  if (useQueue.getState().id !== queue) return;
  hearReviews(queue, reviews);
  settleRows();
  selectLine(firstLine(queuePosition().lines.filter(({ lane }) => lane !== 'decided'))?.id ?? 'decided');
  announce(queue, 'approved', rows.length, 0);
}

/** Keys come faster than verdicts are stored, and the selection must not return to a row that has just had one. */
const beingJudged = new Set<QueueRow[]>();

/** The selection moves on at once, and comes back if the verdict could not be given. */
export async function judge(decision: Decision, overrules?: Asked['overrules']): Promise<void> {
  const [position, { id: queue, marked, notes, selected, queue: listed }] = [queuePosition(), useQueue.getState()];
  const chosen = chosenRows(position, marked);
  const rows = rowsTaking(decision, chosen);
  if (rows.length === 0) return;
  const [rejection] = decision === 'approved' && !overrules ? colleaguesRejections(rows[0]!) : [];
  if (rejection) return showNotice({ kind: 'info', message: overruleAdvice(rows[0]!.name, rejection) });
  const note = notes[selected!]?.trim();
  const stored = call('judgeUpgrades', { queue, rows: idsWithBuilds(rows), decision, note, overrules });
  const underWay = [...beingJudged].flat();
  beingJudged.add(rows);
  void stored.catch(() => {}).then(() => beingJudged.delete(rows));
  // The notice's Undo would now undo this verdict.
  showNotice(null);
  const isOpen = Boolean(useComparison.getState().sources);
  const movesOn = decision && !(listed?.team?.isShared && listed.team.elsewhere);
  if (movesOn && isOpen) step(1);
  else if (movesOn)
    selectLine(lineAfterVerdict(position.lines, position.at, [...rows, ...underWay])?.id ?? rows[0]!.id);
  const reviews = await stored.catch((error: unknown) => {
    if (useQueue.getState().id !== queue) throw error;
    if (movesOn && isOpen) openRow(rows[0]!);
    selectLine(selected);
    refreshVerdicts();
    throw error;
  });
  if (useQueue.getState().id !== queue) return;
  hearReviews(queue, reviews);
  settleRows();
  if (decision && useQueue.getState().notes[selected!] === notes[selected!]) typeNote(selected!);
  if (chosen.length > 1)
    announce(queue, decision, rows.length, sortedForVerdict(chosen, marked.size === 0).apart.length);
}

/** `rows` are the ones on screen: no other can be given a verdict. */
export function useVerdicts(rows: QueueRow[], isInList: boolean, isOnQuietLane = false): void {
  const canJudge = rowsTaking('approved', rows).length > 0;
  const canUndo = useQueue((state) => state.canUndo);
  useCommand(
    'approveUpgrade',
    () => (isOnQuietLane ? runCommand('approveQuiet') : judge('approved')),
    canJudge || isOnQuietLane,
  );
  useCommand('rejectUpgrade', () => judge('rejected'), canJudge);
  // A comparison has its own dialog for these.
  useCommand('clearUpgrade', () => judge(null), isInList && rowsTaking(null, rows).length > 0);
  useCommand('undoUpgrades', () => undo(useQueue.getState().id), isInList && canUndo);
}
