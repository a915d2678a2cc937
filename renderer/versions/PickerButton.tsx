import './versions.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, use, useEffect, useId, useMemo, useRef, useState } from 'react';
import { Button, Dialog, DialogTrigger, OverlayTriggerStateContext, Popover } from 'react-aria-components';
import { visible } from '../../app/model/wording';

const ROW_HEIGHT = 28;
const MOVES: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

export interface Option {
  value: string;
  label: string;
  /** Each is a chip, and can be searched for. */
  marks: { text: string; tone?: string }[];
  /** At the end of the row. It is computed only for rows on screen. */
  detail(): string;
}

/** A searchable list that draws only the rows on screen. */
export function OptionList({
  options,
  current,
  onPick,
}: {
  options: Option[];
  current: string | null;
  onPick(value: string): void;
}) {
  const overlay = use(OverlayTriggerStateContext);
  const id = useId();
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(() =>
    Math.max(
      0,
      options.findIndex(({ value }) => value === current),
    ),
  );
  const shown = useMemo(() => {
    const words = search.toLowerCase().split(/\s+/);
    const matching = options.filter(({ label, marks }) => {
      const text = [label, ...marks.map((mark) => mark.text)].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    });
    // Typing 1.2.3 must not put 11.2.3 or 1.2.30 under Enter.
    const closeness = ({ label }: Option) => Number(label === search) + Number(label.startsWith(search));
    return matching.toSorted((a, b) => closeness(b) - closeness(a));
  }, [options, search]);

  const list = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  useEffect(() => field.current?.focus(), []);
  useEffect(() => rows.scrollToIndex(active, { align: 'center' }), [rows, active, search]);

  function pick(option: Option | undefined): void {
    if (!option) return;
    overlay?.close();
    onPick(option.value);
  }

  function onKeyDown(event: React.KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move) setActive(Math.max(0, Math.min(shown.length - 1, active + move)));
    else if (event.key === 'Enter') pick(shown[active]);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <input
        ref={field}
        className="field"
        role="combobox"
        aria-label="Search"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        placeholder="Search"
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      {shown.length === 0 && <p className="muted">Nothing matches.</p>}
      <div ref={list} id={id} className="picker-list" role="listbox" aria-label="Choices" tabIndex={-1}>
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const option = shown[index]!;
            return (
              <button
                key={option.value}
                id={`${id}-${index}`}
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                aria-current={option.value === current}
                aria-posinset={index + 1}
                aria-setsize={shown.length}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => pick(option)}
              >
                <span className="truncate" title={visible(option.label)}>
                  {visible(option.label)}
                </span>{' '}
                {option.marks.map(({ text, tone = '' }) => (
                  <span className={`chip ${tone}`} key={text}>
                    {visible(text)}
                  </span>
                ))}
                <span className="spacer" /> <span className="muted">{option.detail()}</span>
              </button>
            );
          })}
        </div>
      </div>
    </>
  );
}

/** A button that shows the choice. Its children are mounted, and so ask for their options, only when it is opened. */
export function PickerButton({ name, text, children }: { name: string; text: string; children: ReactNode }) {
  return (
    <DialogTrigger>
      <Button className="button picker-button" aria-label={`${name}: ${visible(text)}`}>
        <span className="truncate" title={visible(text)}>
          {visible(text)}
        </span>
        <ChevronDown aria-hidden />
      </Button>
      <Popover className="popover picker" placement="bottom start">
        <Dialog aria-label={name}>{children}</Dialog>
      </Popover>
    </DialogTrigger>
  );
}
