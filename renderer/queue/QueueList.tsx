import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import type { Bundle } from '../../app/model/lanes';
import type { QueueRow } from '../../app/model/upgrades';
import { LaneCells, RowCells } from './QueueCells';
import { activateLine, onLineClick, onListKeyDown, setOpen } from './list-input';
import type { LineId } from './listing';
import { type QueuePosition, QUEUE_LIST_ID } from './steps';
import { pointAt, useQueue } from './store';

const ROW_HEIGHT = 34;

export function QueueList({ lines, at }: QueuePosition) {
  const list = useRef<HTMLDivElement>(null);
  const marked = useQueue((state) => state.marked);
  const selected = lines[at]?.id;
  const virtual = useVirtualizer({
    count: lines.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  useEffect(() => list.current?.focus(), []);
  // Rows that finish move the selected one, but only a new selection scrolls.
  const shown = useRef<LineId>(undefined);
  useEffect(() => {
    if (shown.current !== selected && at >= 0) virtual.scrollToIndex(at);
    shown.current = selected;
  }, [selected, at, virtual]);

  const items = virtual.getVirtualItems();
  const elementId = (index: number) => `upgrade-${encodeURIComponent(lines[index]!.id)}`;
  return (
    <div
      ref={list}
      id={QUEUE_LIST_ID}
      className="queue-list"
      role="listbox"
      aria-label="Upgrades"
      aria-multiselectable
      aria-activedescendant={items.some(({ index }) => index === at) ? elementId(at) : undefined}
      tabIndex={0}
      onKeyDown={onListKeyDown}
    >
      <div style={{ height: virtual.getTotalSize() }}>
        {items.map(({ index, start, size }) => {
          const line = lines[index]!;
          const kind = line.kind === 'row' && line.parent !== line.lane ? 'member' : line.kind;
          const folding =
            line.kind === 'row' ? undefined : { isOpen: line.isOpen, onToggle: () => setOpen(line, !line.isOpen) };
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The list takes the keys.
            <div
              key={line.id}
              id={elementId(index)}
              className={index === at ? `${kind} current` : kind}
              role="option"
              aria-selected={
                marked.size > 0 ? line.kind !== 'lane' && line.rows.every(({ id }) => marked.has(id)) : index === at
              }
              aria-posinset={index + 1}
              aria-setsize={lines.length}
              style={{ top: start, height: size }}
              onClick={(event) => onLineClick(line, event)}
              onPointerMove={() => pointAt(line.id)}
              onPointerLeave={({ relatedTarget }) =>
                (relatedTarget instanceof Element && relatedTarget.closest('[role=option]')) || pointAt(null)
              }
              onDoubleClick={() => activateLine(line)}
            >
              {line.kind === 'lane' ? (
                <LaneCells lane={line.lane} count={line.count} {...folding!} />
              ) : (
                <RowCells rows={line.rows as Bundle<QueueRow>} folding={folding} />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
