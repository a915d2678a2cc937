import { type PointerEvent, useRef } from 'react';

interface Props {
  axis: 'x' | 'y';
  /** Both from 0 to 1. */
  position: number;
  shownPart: number;
  onMove(position: number): void;
}

/** For content too long for the browser to lay out, which therefore has no scroll bar of its own. */
export function ScrollBar({ axis, position, shownPart, onMove }: Props) {
  /** How far from its start the thumb is held. */
  const grip = useRef(0);

  function drag(event: PointerEvent<HTMLDivElement>): void {
    const extent = (element: Element) => {
      const box = element.getBoundingClientRect();
      return axis === 'y' ? { start: box.top, size: box.height } : { start: box.left, size: box.width };
    };
    const bar = event.currentTarget;
    const [track, thumb] = [extent(bar), extent(bar.firstElementChild!)];
    const pointer = axis === 'y' ? event.clientY : event.clientX;
    if (event.type === 'pointerdown') {
      event.preventDefault();
      bar.setPointerCapture(event.pointerId);
      grip.current = event.target === bar ? thumb.size / 2 : pointer - thumb.start;
      if (event.target !== bar) return;
    }
    if (!bar.hasPointerCapture(event.pointerId)) return;
    onMove(Math.max(0, Math.min(1, (pointer - grip.current - track.start) / (track.size - thumb.size))));
  }

  const size = `max(28px, ${shownPart * 100}%)`;
  const start = `calc((100% - ${size}) * ${Math.min(1, position)})`;
  return (
    <div className={`scroll-bar ${axis}`} hidden={shownPart >= 1} aria-hidden onPointerDown={drag} onPointerMove={drag}>
      <div style={axis === 'y' ? { top: start, height: size } : { left: start, width: size }} />
    </div>
  );
}
