import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, Circle, CircleDashed, X } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef } from 'react';
import { type QueueRow, isWaiting, levelCounts, outcomeText, versionsText } from '../../app/model/upgrades';
import { formatCount, visible } from '../../app/model/wording';
import { type QueuePosition, QUEUE_LIST_ID, openRow, step } from './steps';
import { useQueue } from './store';

const ROW_HEIGHT = 34;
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

function Cells({ row }: { row: QueueRow }) {
  const decision = row.verdict?.decision;
  const Icon = decision ? (decision === 'approved' ? Check : X) : isWaiting(row) ? CircleDashed : Circle;
  return (
    <>
      <Icon className={decision ?? 'undecided'} role="img" aria-label={decision ?? 'no verdict'} />
      <span className="queue-name truncate">
        <strong>{visible(row.name)}</strong> <span className="muted">{visible(versionsText(row))}</span>
      </span>
      {row.direct && <span className="chip">direct</span>}
      <span className="spacer" />
      {levelCounts(row).map(
        ({ level, count }) =>
          count > 0 && (
            <span key={level} className={`chip ${level}`}>
              {formatCount(count)} {level}
            </span>
          ),
      )}
      {row.breaking > 0 && <span className="chip accent">{formatCount(row.breaking)} breaking</span>}
      <span className={`queue-outcome ${row.error === null ? 'muted' : 'problem'}`}>{outcomeText(row)}</span>
    </>
  );
}

export function QueueList({ rows, at }: QueuePosition) {
  const list = useRef<HTMLDivElement>(null);
  const selected = rows[at];
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  useEffect(() => list.current?.focus(), []);
  // Rows that finish move the selected one, but only a new selection scrolls.
  const shown = useRef<number>(undefined);
  useEffect(() => {
    if (shown.current !== selected?.id && at >= 0) virtual.scrollToIndex(at);
    shown.current = selected?.id;
  }, [selected?.id, at, virtual]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key === 'Enter' || event.key in STEPS)) return;
    event.preventDefault();
    if (event.key !== 'Enter') step(STEPS[event.key]!);
    else if (selected && !event.repeat) openRow(selected);
  }

  const items = virtual.getVirtualItems();
  return (
    <div
      ref={list}
      id={QUEUE_LIST_ID}
      className="queue-list"
      role="listbox"
      aria-label="Upgrades"
      aria-activedescendant={items.some(({ index }) => index === at) ? `upgrade-${selected?.id}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtual.getTotalSize() }}>
        {items.map(({ index, start, size }) => {
          const row = rows[index]!;
          return (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- The list takes the keys.
            <div
              key={row.id}
              id={`upgrade-${row.id}`}
              role="option"
              aria-selected={index === at}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              style={{ top: start, height: size }}
              onClick={() => useQueue.setState({ selected: row.id })}
              onDoubleClick={() => openRow(row)}
            >
              <Cells row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
