import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import { GroupCells, RowCells } from './QueueCells';
import { activateLine, onLineClick, onListKeyDown } from './list-input';
import { type LineId, rowsOfLine } from './listing';
import { type QueuePosition, QUEUE_LIST_ID } from './steps';
import { useQueue } from './store';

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
          const isAlone = line.group.rows.length === 1;
          const kind = isAlone ? 'alone' : line.row ? 'member' : 'heading';
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The list takes the keys.
            <div
              key={line.id}
              id={elementId(index)}
              className={index === at ? `${kind} current` : kind}
              role="option"
              aria-selected={marked.size > 0 ? rowsOfLine(line).every(({ id }) => marked.has(id)) : index === at}
              aria-posinset={index + 1}
              aria-setsize={lines.length}
              style={{ top: start, height: size }}
              onClick={(event) => onLineClick(line, event)}
              onDoubleClick={() => activateLine(line)}
            >
              {line.row ? (
                <RowCells row={line.row} isAlone={isAlone} />
              ) : (
                <GroupCells group={line.group} isOpen={line.isOpen} onToggle={() => activateLine(line)} />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
