import { useChoices } from '../comparison/choices';
import { offerLine, useReading } from '../comparison/position';
import { useSettings } from '../settings/store';
import { useListing } from '../tree/listed-files';
import { useLoaded } from './loaded-files';
import { followSize, holdPosition, showPosition } from './moves';
import { acceptSize, elementAt, lineAtSpot, scroller, usePlace } from './place';
import { sections } from './sections';

const LAYOUT_SETTINGS = ['layout', 'wrap', 'ignoreWhitespace', 'folding'] as const;

/** Keeps the page on the reading position, whatever moves that or changes the rows. Returns a function that ends this. */
export function followPosition(): () => void {
  acceptSize();
  showPosition();
  const sizes = new ResizeObserver(followSize);
  sizes.observe(scroller()!.parentElement!);
  const isShown = () => useReading.getState().view === 'changes';
  const stops = [
    () => sizes.disconnect(),
    offerLine(() => {
      const { cursor } = usePlace.getState();
      return cursor && elementAt(cursor)?.matches('.page-line') ? lineAtSpot(cursor) : null;
    }),
    useReading.subscribe(({ jumps }, before) => isShown() && jumps !== before.jumps && showPosition()),
    useSettings.subscribe(
      (now, before) => isShown() && LAYOUT_SETTINGS.some((key) => now[key] !== before[key]) && holdPosition(),
    ),
    useChoices.subscribe(({ whole }, before) => isShown() && whole !== before.whole && holdPosition()),
    useListing.subscribe(() => {
      const { selected } = useReading.getState();
      if (isShown() && selected !== null && !sections().includes(selected)) showPosition();
    }),
    useLoaded.subscribe(({ files }, before) => {
      const { unfinished, cursor } = usePlace.getState();
      if (!isShown()) return;
      if (unfinished) return void (files.has(unfinished.section) && unfinished.again());
      if (cursor && files.get(cursor.section) !== before.files.get(cursor.section)) holdPosition();
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
