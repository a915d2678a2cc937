import { type ReactNode, useState } from 'react';
import { formatCount } from '../../app/model/wording';

const STEP = 200;

interface Props<Item> {
  items: Item[];
  /** How many to show before the user asks for more. */
  first: number;
  label: string;
  children(item: Item): ReactNode;
}

export function Rows<Item>({ items, first, label, children }: Props<Item>) {
  const [shown, setShown] = useState(items.length > first + 1 ? first : items.length);
  const rest = items.length - shown;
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
          <button className="insight-more" onClick={() => setShown(shown + STEP)}>
            {rest > STEP ? `Show ${STEP} more of ${formatCount(rest)}` : `Show ${rest} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
