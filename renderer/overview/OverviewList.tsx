import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useMemo } from 'react';
import type { Selection } from '../../app/model/excerpt';
import { FOLDS, type FoldKind, type FoldSummary } from '../../app/model/folds';
import { ROLES } from '../../app/model/roles';
import { plural } from '../../app/model/wording';
import { RoleViewedBox } from '../review/RoleViewedBox';
import { useListing } from '../tree/listed-files';
import { FileHeading, FileLines } from './FileLines';
import { MemberLink, Repeat } from './Repeat';
import { type Item, type ListTitle, estimateHeight, overviewItems, itemKey } from './items';
import { toggleGroup, useOverview } from './store';

function Title({
  of,
  lines,
  summary,
  selection,
}: {
  of: ListTitle;
  lines: number;
  summary: FoldSummary;
  selection: Selection;
}) {
  const role = of === 'lines' || of === 'repeats' ? null : of;
  const count = lines === 0 ? 'no lines' : plural(lines, 'line');
  const [title, detail] = role
    ? [ROLES[role].name, `${count} · ${ROLES[role].about}`]
    : of === 'repeats'
      ? ['Repeated edits', `${plural(summary.groups.length, 'rule')}, each with one example to read`]
      : [selection in FOLDS ? FOLDS[selection as FoldKind].about : 'Changed lines', count];
  return (
    <header className="list-title">
      <h2>{title}</h2>
      <span className="muted truncate spacer">{detail}</span>
      {role && <RoleViewedBox role={role} />}
    </header>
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
  const files = useListing(({ all }) => all);
  const items = useMemo(
    () =>
      overviewItems(
        summary,
        selection,
        opened,
        files.map(({ id }) => id),
      ),
    [summary, selection, opened, files],
  );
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
    const index = items.findIndex((item) => item.kind === 'title' && (item.of === jump || jump === 'lines'));
    if (index >= 0) list.scrollToIndex(index, { align: 'start' });
    useOverview.setState({ jump: null });
  }, [jump, items, list]);

  function draw(item: Item) {
    switch (item.kind) {
      case 'title':
        return <Title of={item.of} lines={item.lines} summary={summary} selection={selection} />;
      case 'file':
        return <FileHeading file={item.file} lines={item.lines} selection={item.selection} />;
      case 'lines':
        return <FileLines file={item.file} selection={item.selection} skip={item.skip} count={item.count} />;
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
