// Every way from one screen to another. Each leaves a way back.
import type { QueueSource } from '../../app/model/ipc/queue';
import type { Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';
import { type ComparisonRequest, endComparison, startComparison } from '../comparison/lifetime';
import { jumpTo } from '../comparison/position';
import { swapped, useComparison } from '../comparison/store';
import { emptySlots } from '../home/slots';
import { endQueue, refreshVerdicts, selectLine, startQueue, useQueue } from '../queue/store';
import { afterStep } from './screen-history';
import { presentScreen, rememberScreen, useVisit, useVisited } from './visited';

export function compare(sources: Sides<Source>, options: Omit<ComparisonRequest, 'sources'> = {}): void {
  rememberScreen();
  emptySlots();
  startComparison({ sources, ...options });
  refreshVerdicts();
}

/** As the first time, and in the same place in the history. */
export function compareAgain(): void {
  const { sources, ordered, queueRow } = useComparison.getState();
  startComparison({ sources: sources!, ordered, queueRow });
}

export function swapSides(): void {
  const { sources } = useComparison.getState();
  if (sources) compare(swapped(sources));
}

/** To the queue, if one is open, and otherwise home. */
export function leaveComparison(): void {
  rememberScreen();
  endComparison();
  refreshVerdicts();
}

export function showQueue(source: QueueSource): void {
  rememberScreen();
  emptySlots();
  startQueue(source);
  endComparison();
}

export function goHome(): void {
  const { queue, comparison } = presentScreen();
  if (queue || comparison) rememberScreen();
  endQueue();
  endComparison();
}

export function travel(direction: 'back' | 'forward'): void {
  const step = afterStep(useVisited.getState(), presentScreen(), direction);
  if (!step) return;
  useVisited.setState(step.history);
  emptySlots();
  const { queue, comparison } = step.next;
  if (!queue) endQueue();
  else if (JSON.stringify(queue.source) === JSON.stringify(useQueue.getState().source)) selectLine(queue.selected);
  else startQueue(queue.source, queue.selected);

  const isOpen = comparison?.visit === useVisit.getState().visit;
  if (!comparison) endComparison();
  else if (isOpen && useComparison.getState().fileCount !== null && !useComparison.getState().isReturning)
    jumpTo(comparison.position);
  else if (comparison.visit.resume) comparison.visit.resume(comparison);
  refreshVerdicts();
}
