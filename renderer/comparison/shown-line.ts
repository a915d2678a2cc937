import type { TextView } from '../../app/model/file-view';
import type { LineTarget } from './navigation';

/** The drawn line, from 1, that a target stands for. Null where the view has none. */
export function shownLine(view: TextView, { side, line, asShown, text }: LineTarget): number | null {
  if (asShown || view.rendition === null || view.rendition === 'decoded') return line;
  const starts = view.lineStarts?.[side];
  const [first, end] = [starts?.[line - 1] ?? 0, starts?.[line] ?? Infinity];
  const holding = text ? view.text[side].split('\n').findIndex((shown, at) => at >= first && shown.includes(text)) : -1;
  if (holding >= 0) return holding + 1;
  if (!starts) return null;
  const change = view.changes.find((each) => each[`${side}Start`] >= first && each[`${side}Start`] < end);
  return (change?.[`${side}Start`] ?? first) + 1;
}
