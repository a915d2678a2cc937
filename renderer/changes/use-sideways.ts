import { useEffect, useState } from 'react';
import { scroller } from './place';

/** Lines that are not wrapped slide together under their numbers, in both columns at once. */
export function useSideways(wrap: boolean) {
  const [wanted, setShift] = useState(0);
  const [{ overflow, width }, setRoom] = useState({ overflow: 0, width: 1 });

  // After every drawing, since any of them may bring a longer line.
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      let most = 0;
      for (const code of wrap ? [] : (scroller()?.querySelectorAll<HTMLElement>('.line-text > code') ?? []))
        most = Math.max(most, code.offsetWidth - code.parentElement!.clientWidth);
      const room = { overflow: most, width: scroller()?.clientWidth ?? 1 };
      if (room.overflow !== overflow || room.width !== width) setRoom(room);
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
