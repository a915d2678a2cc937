import { useEffect, useRef, useState } from 'react';
import { scroller } from './place';
import { useReading } from '../comparison/position';

/** Lines that are not wrapped slide together under their numbers, in both columns at once. */
export function useSideways(wrap: boolean) {
  const file = useReading(({ selected }) => selected);
  // Each file starts at its left edge.
  const [slid, setSlid] = useState({ file, pixels: 0 });
  if (slid.file !== file) setSlid({ file, pixels: 0 });
  const wanted = slid.pixels;
  const setShift = (pixels: number) => setSlid({ file, pixels });
  const shownMatch = useRef<Element>(null);
  const [{ overflow, width }, setRoom] = useState({ overflow: 0, width: 1 });

  // After every drawing, since any of them may bring a longer line.
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      let most = 0;
      for (const code of wrap ? [] : (scroller()?.querySelectorAll<HTMLElement>('.line-text > code') ?? []))
        most = Math.max(most, code.offsetWidth - code.parentElement!.clientWidth);
      const room = { overflow: most, width: scroller()?.clientWidth ?? 1 };
      if (room.overflow !== overflow || room.width !== width) setRoom(room);
      const match = scroller()?.querySelector('.found') ?? null;
      if (match && match !== shownMatch.current) {
        const [box, code, cell] = [match, match.closest('code')!, match.closest('.line-text')!].map((each) =>
          each.getBoundingClientRect(),
        );
        if (wrap) match.scrollIntoView({ block: 'nearest' });
        else setShift(box!.right - code!.left > cell!.width ? box!.left - code!.left - cell!.width / 3 : 0);
      }
      shownMatch.current = match;
    });
    return () => cancelAnimationFrame(frame);
  });

  const shift = Math.min(wanted, overflow);
  return {
    shift,
    slideBy: (pixels: number) => setShift(Math.max(0, Math.min(overflow, shift + pixels))),
    bar: {
      position: shift / (overflow || 1),
      shownPart: width / (width + overflow),
      onMove: (to: number) => setShift(to * overflow),
    },
  };
}
