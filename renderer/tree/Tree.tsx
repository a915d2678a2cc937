import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type RefObject, useCallback, useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { type FolderNode, type FileTreeNode, treeRows } from '../../app/model/tree';
import { showFile } from '../comparison/navigation';
import { useReading } from '../comparison/position';
import { FileRowContent, FolderRow, toggleAllViewed } from './TreeRow';
import type { ReadingOrder } from './reading-order';

const ROW_HEIGHT = 26;
const INDENT = 14;
const PAGE_ROWS = 20;

/** In a longer list, only the first groups start open. */
const MAX_OPEN_FILES = 24;

interface Props extends Pick<ReadingOrder, 'groupOf'> {
  files: readonly FileRow[];
  isFiltered: boolean;
  ref: RefObject<HTMLDivElement | null>;
}

export function Tree({ files, groupOf, isFiltered, ref }: Props) {
  const selected = useReading((state) => state.selected);
  /** By a row's key: whether the user closed it or opened it. */
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  // The keyboard can rest on a folder, until another file is selected.
  const [resting, setResting] = useState<{ key: string; selected: number | null } | null>(null);
  const isCollapsed = useCallback(
    ({ key, group, first, end }: FolderNode) =>
      chosen.get(key) ??
      (group !== undefined && group.id !== 'unchanged' && !isFiltered && first > 0 && end > MAX_OPEN_FILES),
    [chosen, isFiltered],
  );
  const rows = useMemo(() => treeRows(files, isCollapsed, groupOf), [files, isCollapsed, groupOf]);
  const restingOn = resting?.selected === selected ? resting.key : null;
  const cursor = rows.findIndex((row) =>
    restingOn === null ? row.kind === 'file' && row.file.id === selected : row.key === restingOn,
  );
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 4,
  });

  const isGrouped = groupOf !== null;
  const openFoldersOfSelected = useEffectEvent(() => {
    const at = files.findIndex(({ id }) => id === selected);
    const holders = treeRows(files, ({ first, end }) => at < first || at >= end, groupOf).filter(
      (row) => row.kind === 'folder' && row.first <= at && at < row.end && isCollapsed(row),
    );
    if (holders.length > 0) setChosen(new Map([...chosen, ...holders.map(({ key }) => [key, false] as const)]));
  });
  useEffect(() => openFoldersOfSelected(), [selected, isGrouped]);
  useEffect(() => {
    if (cursor >= 0) list.scrollToIndex(cursor);
  }, [cursor, list]);

  function moveTo(row: FileTreeNode | undefined): void {
    if (row?.kind === 'file') showFile(row.file.id);
    if (row) setResting(row.kind === 'folder' ? { key: row.key, selected } : null);
  }

  function activate(row: FileTreeNode | undefined): void {
    moveTo(row);
    if (row?.kind === 'folder') setChosen(new Map(chosen).set(row.key, !isCollapsed(row)));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[cursor];
    const isOpen = row?.kind === 'folder' && !isCollapsed(row);
    const moveBy = (step: number) => moveTo(rows[Math.max(0, Math.min(rows.length - 1, cursor + step))]);
    const action = {
      ArrowDown: () => moveBy(1),
      ArrowUp: () => moveBy(-1),
      PageDown: () => moveBy(PAGE_ROWS),
      PageUp: () => moveBy(-PAGE_ROWS),
      Home: () => moveTo(rows[0]),
      End: () => moveTo(rows.at(-1)),
      ArrowRight: () => (isOpen ? moveBy(1) : activate(row)),
      ArrowLeft: () =>
        isOpen ? activate(row) : moveTo(rows.findLast((other, i) => i < cursor && other.depth < row!.depth)),
      Enter: () => activate(row),
      ' ': row?.kind === 'folder' ? () => toggleAllViewed(files.slice(row.first, row.end)) : undefined,
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const items = list.getVirtualItems();
  return (
    <div
      ref={ref}
      className="tree"
      role="tree"
      aria-label="Files"
      aria-activedescendant={items.some(({ index }) => index === cursor) ? `tree-row-${cursor}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index]!;
          const open = row.kind === 'folder' && !isCollapsed(row);
          return (
            <div
              key={row.key}
              id={`tree-row-${index}`}
              className={`tree-row ${row.kind === 'file' ? row.file.status : row.group ? 'folder group' : 'folder'}${index === cursor ? ' cursor' : ''}`}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-expanded={row.kind === 'folder' ? open : undefined}
              aria-selected={row.kind === 'file' && row.file.id === selected}
              data-path={row.kind === 'folder' && row.group ? undefined : row.path}
              style={{
                top: start,
                height: ROW_HEIGHT,
                paddingLeft: 6 + Math.max(0, row.depth - (isGrouped ? 0.5 : 0)) * INDENT,
              }}
              onPointerDown={(event) => event.button === 0 && activate(row)}
            >
              {row.kind === 'file' ? <FileRowContent node={row} /> : <FolderRow node={row} files={files} open={open} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
