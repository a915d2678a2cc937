import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useMemo } from 'react';
import type { Selection } from '../../app/model/excerpt';
import { FOLDS, type FoldSummary } from '../../app/model/folds';
import { plural } from '../../app/model/wording';
import { FileHeading, FileLines } from './FileLines';
import { MemberLink, Repeat } from './Repeat';
import { type Item, countSelected, estimateHeight, overviewItems, itemKey } from './items';
import { toggleGroup, useOverview } from './store';

function Title({ of, summary, selection }: { of: 'lines' | 'repeats'; summary: FoldSummary; selection: Selection }) {
  const lines = summary.files.reduce((sum, file) => sum + countSelected(file, selection), 0);
  const [title, detail] =
    of === 'repeats'
      ? ['Repeated edits', `${plural(summary.groups.length, 'rule')}, each with one example to read`]
      : [
          selection === 'to-read' ? 'To read' : selection === 'all' ? 'Changed lines' : FOLDS[selection].about,
          lines === 0 ? 'no lines' : plural(lines, 'line'),
        ];
  return (
    <h2 className="list-title">
      {title} <span className="muted">{detail}</span>
    </h2>
  );
}

interface Props {
  summary: FoldSummary;
  selection: Selection;
  scroller: HTMLElement;
  /** The height of what stands above the list. */
  top: number;
}

export function OverviewList({ summary, selection, scroller, top }: Props) {
  const opened = useOverview((state) => state.opened);
  const jump = useOverview((state) => state.jump);
  const items = useMemo(() => overviewItems(summary, selection, opened), [summary, selection, opened]);
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller,
    estimateSize: (index) => estimateHeight(items[index]!),
    getItemKey: useCallback((index: number) => `${selection} ${itemKey(items[index]!)}`, [items, selection]),
    initialOffset: () => scroller.scrollTop,
    scrollMargin: top,
    overscan: 4,
  });
  useEffect(() => {
    if (jump === null) return;
    const index = items.findIndex((item) => item.kind === 'title' && item.of === jump);
    if (index >= 0) list.scrollToIndex(index, { align: 'start' });
    useOverview.setState({ jump: null });
  }, [jump, items, list]);

  function draw(item: Item) {
    switch (item.kind) {
      case 'title':
        return <Title of={item.of} summary={summary} selection={selection} />;
      case 'file':
        return <FileHeading file={item.file} lines={item.lines} selection={selection} />;
      case 'lines':
        return <FileLines file={item.file} selection={selection} skip={item.skip} count={item.count} />;
      case 'group':
        return (
          <Repeat
            group={summary.groups[item.group]!}
            isOpen={opened.has(item.group)}
            onToggle={() => toggleGroup(item.group)}
          />
        );
      case 'member':
        return <MemberLink member={item.member} note={item.isOdd ? 'odd' : undefined} />;
    }
  }

  return (
    <div className="overview-list" style={{ height: list.getTotalSize() }}>
      {list.getVirtualItems().map(({ key, index, start }) => (
        <div key={key} ref={list.measureElement} data-index={index} style={{ top: start - top }}>
          {draw(items[index]!)}
        </div>
      ))}
    </div>
  );
}
