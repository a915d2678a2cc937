import { create } from 'zustand';
import type { QueueSource } from '../../app/model/ipc/queue';
import { comparisonPart } from '../comparison/model';
import { fileById } from '../comparison/inner-archives';
import { type ReadingPosition, useReading } from '../comparison/position';
import { useComparison } from '../comparison/store';
import type { LineId } from '../queue/listing';
import { useQueue } from '../queue/store';
import { pathOf } from '../../app/model/report';
import { type ScreenHistory, afterLeaving } from './screen-history';

/** One stay in a comparison, which may span many screens. */
export interface Visit {
  /** Opens it again. It is set when the comparison is left. */
  resume?(place: PlaceInComparison): void;
}

export interface PlaceInComparison {
  position: ReadingPosition;
  /** That of the selected file, whose id may differ the next time. */
  path: string | null;
}

/** With neither a queue nor a comparison, it is the home screen. */
export interface VisitedScreen {
  queue: { source: QueueSource; selected: LineId | null } | null;
  comparison: (PlaceInComparison & { visit: Visit }) | null;
}

export const useVisit = comparisonPart<{ visit: Visit }>(() => ({ visit: {} }));

export const useVisited = create<ScreenHistory<VisitedScreen>>(() => ({ back: [], forward: [] }));

export function presentScreen(): VisitedScreen {
  const { source, selected } = useQueue.getState();
  const position = useReading.getState();
  const file = position.selected === null ? undefined : fileById(position.selected);
  return {
    queue: source && { source, selected },
    comparison: useComparison.getState().sources && {
      ...useVisit.getState(),
      position,
      path: file ? pathOf(file) : null,
    },
  };
}

/** Call it before the user goes somewhere new, so that Back leads here. */
export function rememberScreen(): void {
  useVisited.setState((history) => afterLeaving(history, presentScreen()));
}
