import { type KeyboardEvent, useEffect, useRef } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { HEX_ROW_BYTES } from '../../app/model/file-view';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import { call } from '../bridge';
import { useCommand } from '../commands/registry';
import { useChoices } from '../comparison/choices';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { ScrollBar } from '../controls/ScrollBar';
import { isFocusDropped } from '../controls/focus';
import { stepFile } from '../tree/listed-files';

const ROW_HEIGHT = 20;
const ROWS_ABOVE = 2;
const PAGE_ROWS = 16;

const showing = (row: number) => ({ top: Math.max(0, row - ROWS_ABOVE), current: row });
const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0');
const character = (byte: number) => (byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·');

function differs(bytes: Sides<Uint8Array>, row: number): boolean {
  const [before, after] = SIDES.map((side) =>
    bytes[side].subarray(row * HEX_ROW_BYTES, (row + 1) * HEX_ROW_BYTES).join(),
  );
  return before !== after;
}

function Bytes({ bytes, side, start }: { bytes: Sides<Uint8Array>; side: Side; start: number }) {
  const cells = (draw: (byte: number) => string) =>
    Array.from(bytes[side].subarray(start, start + HEX_ROW_BYTES), (byte, index) => {
      const Cell = bytes.old[start + index] === bytes.new[start + index] ? 'span' : 'mark';
      return <Cell key={index}>{draw(byte)}</Cell>;
    });
  return (
    <span className={`hex-side ${side}`}>
      <span className="hex-digits">{cells((byte) => hex(byte, 2))}</span>
      <span className="hex-text">{cells(character)}</span>
    </span>
  );
}

/** Both sides' bytes at the same offsets. */
export function HexDiff({ file }: { file: FileRow }) {
  const firstDifference = useQuery('differingRow', { file: file.id, from: -1, step: 1 })?.value;
  const place = useChoices(({ hexPlace }) => hexPlace[file.id]);
  const setPlace = (next: NonNullable<typeof place>) =>
    useChoices.setState(({ hexPlace }) => ({ hexPlace: { ...hexPlace, [file.id]: next } }));
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isFocusDropped() || document.activeElement!.closest('.selected-file')) region.current!.focus();
  }, []);
  const { top, current } = place ?? showing(firstDifference ?? -1);
  const rowCount = Math.ceil(Math.max(file.oldSize ?? 0, file.newSize ?? 0) / HEX_ROW_BYTES);
  const inSight = Math.ceil(screen.height / ROW_HEIGHT);
  const answer = useQuery('bytes', {
    file: file.id,
    offset: Math.floor(top) * HEX_ROW_BYTES,
    length: inSight * HEX_ROW_BYTES,
  });
  const lastTop = Math.max(0, rowCount - PAGE_ROWS / 2);
  const scrollTo = (row: number) => setPlace({ top: Math.max(0, Math.min(lastTop, row)), current: -1 });

  async function jump(step: 1 | -1): Promise<boolean> {
    const from = current < 0 ? Math.floor(top) : current;
    const row = await call('differingRow', { comparison: useComparison.getState().id, file: file.id, from, step });
    if (row !== null) setPlace(showing(row));
    return row !== null;
  }
  useCommand('nextChange', async () => (await jump(1)) || stepFile(1));
  useCommand('previousChange', async () => (await jump(-1)) || stepFile(-1, 'last-change'));

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, Home: -rowCount, End: rowCount }[
      event.key
    ];
    if (step) scrollTo(top + step);
  }

  const bytes = answer?.value;
  const first = (answer?.question.offset ?? 0) / HEX_ROW_BYTES;
  const sides = SIDES.filter((side) => file[`${side}Path`] !== null);
  return (
    <div className="hex">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- It scrolls. */}
      <div
        ref={region}
        role="region"
        aria-label="Bytes"
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        data-takes-focus
        onKeyDown={onKeyDown}
        onWheel={({ deltaY }) => scrollTo(top + deltaY / ROW_HEIGHT)}
      >
        <div className="hex-row hex-head">
          <span className="hex-offset">Offset</span>
          {sides.map((side) => (
            <span key={side} className="hex-side">
              {side === 'old' ? 'Old' : 'New'}
            </span>
          ))}
        </div>
        {bytes &&
          Array.from({ length: Math.min(inSight, rowCount - first) }, (_, index) => (
            <div
              key={index}
              className={`hex-row${first + index === current ? ' current' : ''}${differs(bytes, index) ? ' differs' : ''}`}
            >
              <span className="hex-offset">{hex((first + index) * HEX_ROW_BYTES, 8)}</span>
              {sides.map((side) => (
                <Bytes key={side} bytes={bytes} side={side} start={index * HEX_ROW_BYTES} />
              ))}
            </div>
          ))}
      </div>
      <ScrollBar
        axis="y"
        position={top / (lastTop || 1)}
        shownPart={PAGE_ROWS / (lastTop + PAGE_ROWS)}
        onMove={(to) => scrollTo(to * lastTop)}
      />
    </div>
  );
}
