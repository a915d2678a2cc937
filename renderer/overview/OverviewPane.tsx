import './answer.css';
import './overview.css';
import { useCallback, useMemo, useState } from 'react';
import { foldTotals } from '../../app/model/folds';
import { useFolds } from '../folds/store';
import { InsightSections } from '../insights/InsightSections';
import { useSettings } from '../settings/store';
import { FoldBar } from './FoldBar';
import { OverviewList } from './OverviewList';
import { select, useOverview } from './store';
import { useKeptScroll } from './use-kept-scroll';

export function OverviewPane() {
  const summary = useFolds((state) => state.summary);
  const folding = useSettings((settings) => settings.folding);
  const selection = useOverview((state) => (folding ? state.selection : 'all'));
  const totals = useMemo(() => summary && foldTotals(summary.files), [summary]);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [top, setTop] = useState(0);
  useKeptScroll(scroller);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => element.offsetHeight > 0 && setTop(element.offsetHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return (
    <div className="pane">
      <div className="overview" ref={setScroller} tabIndex={-1} data-takes-focus>
        <div className="overview-top" ref={measure}>
          <InsightSections />
          <FoldBar totals={folding ? totals : null} selection={selection} onSelect={select} />
        </div>
        {summary && scroller && summary.files.length > 0 && (
          <OverviewList summary={summary} selection={selection} scroller={scroller} top={top} />
        )}
      </div>
    </div>
  );
}
