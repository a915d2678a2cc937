import './palette.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { formatCount } from '../../app/model/wording';
import { ModalDialog } from '../controls/ModalDialog';
import { focusOnMount } from '../controls/focus';
import { bestMatches } from './matching';

const LISTED = 60;

interface Props<Item> {
  label: string;
  items: readonly Item[];
  textOf(item: Item): string;
  draw(item: Item): ReactNode;
  onPick(item: Item): void;
  onClose(): void;
}

const scrollIntoView = (option: HTMLElement | null) => void option?.scrollIntoView({ block: 'nearest' });

/** A field over a list: type to narrow it, arrows to move, Enter to pick. */
export function SearchDialog<Item>({ label, items, textOf, draw, onPick, onClose }: Props<Item>) {
  const [{ query, active }, setState] = useState({ query: '', active: 0 });
  const matches = bestMatches(items, textOf, query);
  const listed = matches.slice(0, LISTED);

  function pick(item: Item): void {
    onClose();
    onPick(item);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || listed.length === 0 || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (step === 0) pick(listed[active]!);
    else setState({ query, active: (active + step + listed.length) % listed.length });
  }

  return (
    <ModalDialog label={label} className="picker" onClose={onClose}>
      <input
        ref={focusOnMount}
        className="field"
        role="combobox"
        aria-label={label}
        aria-expanded={listed.length > 0}
        aria-controls="picker-list"
        aria-activedescendant={listed.length > 0 ? `picker-${active}` : undefined}
        placeholder={label}
        value={query}
        onChange={(event) => setState({ query: event.target.value, active: 0 })}
        onKeyDown={onKeyDown}
      />
      <div id="picker-list" role="listbox" aria-label="Matches" hidden={listed.length === 0}>
        {listed.map((item, index) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- The field takes the keys.
          <div
            key={textOf(item)}
            ref={index === active ? scrollIntoView : undefined}
            id={`picker-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onClick={() => pick(item)}
          >
            {draw(item)}
          </div>
        ))}
      </div>
      {listed.length === 0 && <p className="muted">Nothing matches.</p>}
      {matches.length > LISTED && (
        <p className="muted">{formatCount(matches.length - LISTED)} more. Type to narrow them.</p>
      )}
    </ModalDialog>
  );
}
