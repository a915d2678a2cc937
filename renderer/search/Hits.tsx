import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useMemo, useRef } from 'react';
import { pathOf } from '../../app/model/report';
import type { Hit } from '../../app/model/search';
import { visibleLines } from '../../app/model/wording';
import { fileById } from '../comparison/inner-archives';
import { showAnyFile } from '../comparison/show-any-file';
import { PathText } from '../controls/PathText';
import { useSearch } from './store';

const ROW_HEIGHT = 24;

export function showHit(index: number): void {
  const hit = useSearch.getState().progress.hits[index];
  if (!hit) return;
  useSearch.setState({ current: index });
  showAnyFile(hit.file, { side: hit.side, line: hit.line, match: hit.match });
}

function HitText({ hit: { side, line, changed, excerpt } }: { hit: Hit }) {
  const [before, match, after] = excerpt.map(visibleLines);
  return (
    <>
      <code className={`hit-line ${changed ? side : 'muted'}`}>
        {changed && (side === 'old' ? '−' : '+')}
        {line}
      </code>
      <code className="truncate">
        {before}
        <mark>{match}</mark>
        {after}
      </code>
    </>
  );
}

/** The hits, under the names of their files. */
export function Hits() {
  const hits = useSearch((state) => state.progress.hits);
  const current = useSearch((state) => state.current);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(
    () =>
      hits.flatMap((hit, index) =>
        (hits[index - 1]?.file === hit.file ? [false] : [true, false]).map((isName) => ({ hit, index, isName })),
      ),
    [hits],
  );
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const currentRow = rows.findIndex(({ index, isName }) => index === current && !isName);
  useEffect(() => {
    if (currentRow >= 0) list.scrollToIndex(currentRow);
  }, [currentRow, list]);

  return (
    <div ref={scroller} className="hits">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index: at, start }) => {
          const { hit, index, isName } = rows[at]!;
          const file = fileById(hit.file);
          const style = { top: start, height: ROW_HEIGHT };
          return isName ? (
            <h3 key={at} style={style}>
              {file && <PathText path={pathOf(file)} />}
            </h3>
          ) : (
            <button key={at} style={style} aria-current={index === current} onClick={() => showHit(index)}>
              <HitText hit={hit} />
            </button>
          );
        })}
      </div>
    </div>
  );
}
