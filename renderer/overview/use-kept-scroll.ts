import { useEffect } from 'react';
import { openModel } from '../comparison/model';
import { useOverview } from './store';

/** Records the scroll. On a return, the content arrives in parts, so it is put back after each until the user takes over. */
export function useKeptScroll(scroller: HTMLElement | null): void {
  useEffect(() => {
    if (!scroller) return undefined;
    const overview = useOverview.of(openModel());
    const { scrollTop } = overview.getState();
    let isReturning = scrollTop > 0;
    const content = new MutationObserver(() => (scroller.scrollTop = scrollTop));
    if (isReturning) content.observe(scroller, { childList: true, subtree: true });
    const takeOver = () => {
      isReturning = false;
      content.disconnect();
    };
    const stop = new AbortController();
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(type, takeOver, { capture: true, passive: true, signal: stop.signal });
    scroller.addEventListener(
      'scroll',
      () => isReturning || overview.setState({ scrollTop: scroller.scrollTop }),
      stop,
    );
    return () => {
      stop.abort();
      takeOver();
    };
  }, [scroller]);
}
