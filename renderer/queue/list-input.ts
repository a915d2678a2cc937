// What keys and clicks do in the queue's list.
import type { KeyboardEvent, MouseEvent } from 'react';
import type { ListLine } from './listing';
import { itemNear, openRow, queuePosition, step } from './steps';
import { selectLine, useQueue } from './store';

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  j: 1,
  ArrowUp: -1,
  k: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** The rows of an open bundle are marked one by one, so that a range may end among them. A lane marks none. */
const idsIn = (lines: ListLine[]) =>
  lines.flatMap((line) =>
    line.kind === 'row' || (line.kind === 'bundle' && !line.isOpen) ? line.rows.map(({ id }) => id) : [],
  );

function markUpTo(line: ListLine): void {
  const { lines } = queuePosition();
  const { anchor } = useQueue.getState();
  const ends = [anchor ?? useQueue.getState().selected ?? line.id, line.id];
  const [from, to] = ends.map((end) =>
    Math.max(
      0,
      lines.findIndex(({ id }) => id === end),
    ),
  );
  const marked = new Set(idsIn(lines.slice(Math.min(from!, to!), Math.max(from!, to!) + 1)));
  useQueue.setState({ marked, anchor: ends[0]!, selected: line.id });
}

function toggleMark(line: ListLine, marked: ReadonlySet<number>): void {
  const own = new Set(line.kind === 'lane' ? [] : line.rows.map(({ id }) => id));
  const next = own.isSubsetOf(marked) ? marked.difference(own) : marked.union(own);
  useQueue.setState({ marked: next, anchor: line.id, selected: line.id });
}

/** A row closes what holds it. */
export function setOpen(line: ListLine, isOpen: boolean): void {
  if (line.kind === 'row' && isOpen) return;
  const id = line.kind === 'row' ? line.parent : line.id;
  useQueue.setState(({ opened }) => ({ opened: { ...opened, [id]: isOpen } }));
  selectLine(id);
}

export function activateLine(line: ListLine): void {
  if (line.kind === 'lane') setOpen(line, !line.isOpen);
  else openRow(line.rows[0]!);
}

export function onLineClick(line: ListLine, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
  const { lines, at } = queuePosition();
  const { marked } = useQueue.getState();
  if (shiftKey) markUpTo(line);
  else if (!ctrlKey && !metaKey) selectLine(line.id);
  else
    toggleMark(line, marked.size > 0 || !lines[at] || lines[at].id === line.id ? marked : new Set(idsIn([lines[at]])));
}

function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): (() => void) | undefined {
  const { lines, rows, at } = queuePosition();
  const line = lines[at];
  if (altKey || lines.length === 0) return undefined;
  if (ctrlKey || metaKey)
    return key === 'a' ? () => useQueue.setState({ marked: new Set(rows.map(({ id }) => id)) }) : undefined;
  const by = STEPS[key];
  if (by !== undefined) return shiftKey ? () => markUpTo(itemNear(lines, at + by)!) : () => step(by);
  if (!line) return undefined;
  return {
    Enter: () => repeat || activateLine(line),
    ArrowRight: () => setOpen(line, true),
    ArrowLeft: () => setOpen(line, false),
    Escape: () => selectLine(line.id),
  }[key];
}

export function onListKeyDown(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (action) event.preventDefault();
  action?.();
}
