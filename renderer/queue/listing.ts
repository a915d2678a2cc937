// The lines of the queue's list: each lane's heading, and the rows that show under it.
import { type Bundle, LANES, LANE_TITLES, type Lane, inLanes, undecidedLaneOf } from '../../app/model/lanes';
import { OFFER_LANE_TITLES, type OfferLane, choicesAmong, choicesByLane, isCandidate } from '../../app/model/offers';
import { groupedBy } from '../../app/model/multimap';
import { inReviewOrder } from '../../app/model/queue-order';
import { type QueueRow, decisionOf } from '../../app/model/upgrades';
import { type QueueFilter, isFiltering, passes } from './filter';

/** A lane of more rows starts closed, unless it is the first. */
const MAX_OPEN_ROWS = 8;

export const EXPOSED_TITLE = 'Open advisories';

/** A branch has some of these, and what is available has others. The last holds locked packages, and no rows. */
export type ListLane = Lane | OfferLane | 'exposed';
export const LIST_LANE_TITLES: Record<ListLane, string> = {
  ...OFFER_LANE_TITLES,
  ...LANE_TITLES,
  exposed: EXPOSED_TITLE,
};

/** A row's id, a lane, or `with ID` for the rows that are decided together with that one. */
export type LineId = number | string;

/** Where each row stands while it has no verdict, by its id and in order. Rows that finish do not change it by themselves. */
export type Layout = ReadonlyMap<number, ListLane>;

export interface ListView {
  layout: Layout;
  filter: QueueFilter;
  /** By line, those that were opened or closed. */
  opened: Record<string, boolean>;
  selected: LineId | null;
  /** How many locked packages have an open advisory. */
  exposed?: number;
}

export type ListLine = { lane: ListLane; rows: QueueRow[] } & (
  | { kind: 'lane'; id: ListLane; isOpen: boolean; count: number }
  | { kind: 'bundle'; id: string; isOpen: boolean; rows: Bundle<QueueRow> }
  | { kind: 'row'; id: number; parent: string }
);

export interface QueueListing {
  lines: ListLine[];
  /** Those that pass the filter, in closed lanes too. A verdict does not change their order. */
  rows: QueueRow[];
}

export function layoutOf(rows: readonly QueueRow[]): Layout {
  if (!rows.some(isCandidate)) return new Map(inReviewOrder(rows).map((row) => [row.id, undecidedLaneOf(row)]));
  const lanes = [...choicesByLane(rows.filter(isCandidate))];
  return new Map(lanes.flatMap(([lane, choices]) => choices.flat().map(({ id }) => [id, lane])));
}

type Lanes = Partial<Record<ListLane, Bundle<QueueRow>[]>>;

/** The same as `inLanes`, for the choices that are available. One is decided when all of its rows are. */
function inOfferLanes(
  rows: QueueRow[],
  laneOf: (row: QueueRow) => ListLane,
  inOrder: (rows: QueueRow[]) => QueueRow[],
): Lanes {
  const choices = choicesAmong(inOrder(rows).filter(isCandidate));
  const byLane = groupedBy(choices, (own) => own.map(laneOf).find((lane) => lane !== 'decided') ?? 'decided');
  const order = [...Object.keys(OFFER_LANE_TITLES), 'waiting', 'decided'] as ListLane[];
  return Object.fromEntries(order.map((lane) => [lane, byLane.get(lane) ?? []]));
}

/** The first lane, and each lane of what is available, keeps its rows in their order, and others join it at its end. */
export function extendedLayout(before: Layout, rows: readonly QueueRow[]): Layout {
  const kept = new Map([...before].filter(([, lane]) => lane === 'decision' || lane in OFFER_LANE_TITLES));
  return new Map([...kept, ...[...layoutOf(rows)].filter(([id]) => !kept.has(id))]);
}

export function queueListing(
  all: readonly QueueRow[],
  { layout, filter, opened, selected, exposed = 0 }: ListView,
): QueueListing {
  const passing = all.filter((row) => row.id === selected || passes(row, filter));
  const ranks = new Map([...layout.keys()].map((id, rank) => [id, rank]));
  const inOrder = (rows: QueueRow[]) => rows.toSorted((a, b) => ranks.get(a.id)! - ranks.get(b.id)!);
  const placed = (row: QueueRow) => layout.get(row.id)!;
  const isOffers = all.some(isCandidate);
  const sorted = (laneOf: typeof placed): Lanes =>
    isOffers ? inOfferLanes(passing, laneOf, inOrder) : inLanes(passing, laneOf as (row: QueueRow) => Lane, inOrder);
  const lanes = sorted((row) => (decisionOf(row) ? 'decided' : placed(row)));
  const lines = (isOffers ? (Object.keys(lanes) as ListLane[]) : LANES).flatMap((lane): ListLine[] => {
    const bundles = lanes[lane]!;
    if (bundles.length === 0) return [];
    // Until all are checked, any of those that wait may still join the second lane.
    const size = lane === 'decided' ? bundles.length : isOffers ? 0 : lanes.quiet!.length + lanes.waiting!.length;
    const isOpen = isFiltering(filter) || (opened[lane] ?? (lane === 'decision' || size <= MAX_OPEN_ROWS));
    const rowLine = (row: QueueRow, parent: string): ListLine => ({
      kind: 'row',
      id: row.id,
      lane,
      rows: [row],
      parent,
    });
    const linesOf = (rows: Bundle<QueueRow>): ListLine[] => {
      const id = `with ${rows[0].id}`;
      const holdsSelected = rows.some((row) => row.id === selected);
      if (rows.length === 1) return isOpen || holdsSelected ? [rowLine(rows[0], lane)] : [];
      const showsAll = holdsSelected || (opened[id] ?? false);
      const members = showsAll ? rows.map((row) => rowLine(row, id)) : [];
      return isOpen || holdsSelected ? [{ kind: 'bundle', id, lane, rows, isOpen: showsAll }, ...members] : [];
    };
    return [
      {
        kind: 'lane',
        id: lane,
        lane,
        rows: bundles.flat(),
        isOpen,
        count: (isOffers ? bundles : bundles.flat()).length,
      },
      ...bundles.flatMap(linesOf),
    ];
  });
  if (exposed > 0 && !isFiltering(filter))
    lines.push({ kind: 'lane', id: 'exposed', lane: 'exposed', rows: [], isOpen: false, count: exposed });
  return { lines, rows: Object.values(sorted(placed)).flat(2) };
}

/** The line that stands for a row: its own, or that of the rows with which it is decided. */
export const lineOfRow = (lines: readonly ListLine[], id: number) =>
  lines.findLast((line) => line.kind !== 'lane' && line.rows.some((row) => row.id === id));

/** A line that can be decided, or a closed lane that can be approved as a whole. */
const isStop = (line: ListLine) =>
  line.lane !== 'decided' &&
  (line.kind === 'row' || (line.kind === 'bundle' || line.lane === 'quiet' ? !line.isOpen : false));

/** The most urgent line. */
export const firstLine = (lines: readonly ListLine[]) =>
  lines.find(isStop) ?? lines.find(({ kind }) => kind === 'row') ?? lines[0];

/** Where a verdict on `decided` leads from the line at `at`: to the next that it leaves open, or else to an earlier one. */
export function lineAfterVerdict(lines: ListLine[], at: number, decided: readonly QueueRow[]): ListLine | undefined {
  const ids = new Set(decided.map(({ id }) => id));
  const isNext = (line: ListLine) => isStop(line) && line.rows.every(({ id }) => !ids.has(id));
  return lines[at]?.lane === 'decided' ? undefined : (lines.slice(at + 1).find(isNext) ?? lines.find(isNext));
}
