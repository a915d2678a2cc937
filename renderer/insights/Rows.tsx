import { type MouseEvent, type ReactNode } from 'react';
import { formatCount } from '../../app/model/wording';
import { focusRowWhenDrawn } from '../controls/focus';
import { useOverview } from '../overview/store';

const STEP = 200;

export interface RowsProps<Item> {
  items: Item[];
  /** How many to show before the user asks for more. */
  first: number;
  label: string;
  /** For a list of which `items` is only the start: its length. */
  total?: number;

  children(item: Item): ReactNode;
}

export function Rows<Item>({ items, first, label, total = items.length, children }: RowsProps<Item>) {
  const shown = useOverview((state) => state.shownRows[label]) ?? (total > first + 1 ? first : total);
  const rest = total - shown;
  const showMore = ({ currentTarget }: MouseEvent) => {
    focusRowWhenDrawn(currentTarget.closest('ul')!, shown);
    useOverview.setState(({ shownRows }) => ({ shownRows: { ...shownRows, [label]: shown + STEP } }));
  };
  if (items.length === 0) return null;
  return (
    <ul className="insight-rows" aria-label={label}>
      {items.slice(0, shown).map((item, index) => (
        <li className="insight-row" key={index}>
          {children(item)}
        </li>
      ))}
      {rest > 0 && (
        <li className="insight-row">
          <button className="insight-more" onClick={showMore}>
            {rest > STEP ? `Show ${STEP} more of ${formatCount(rest)}` : `Show ${rest} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
