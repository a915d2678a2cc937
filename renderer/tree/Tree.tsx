import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type RefObject, useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { type TreeNode, treeRows } from '../../app/model/tree';
import { showFile } from '../comparison/navigation';
import { useReading } from '../comparison/position';
import { FileRowContent, FolderRow } from './TreeRow';

const ROW_HEIGHT = 26;
const INDENT = 14;
const PAGE_ROWS = 20;

export function Tree({ files, ref }: { files: readonly FileRow[]; ref: RefObject<HTMLDivElement | null> }) {
  const selected = useReading((state) => state.selected);
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  // The keyboard can rest on a folder, until another file is selected.
  const [resting, setResting] = useState<{ path: string; selected: number | null } | null>(null);
  const rows = useMemo(() => treeRows(files, collapsed), [files, collapsed]);
  const restingOn = resting?.selected === selected ? resting.path : null;
  const cursor = rows.findIndex((row) =>
    restingOn === null ? row.kind === 'file' && row.file.id === selected : row.path === restingOn,
  );
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 4,
  });

  const openFoldersOfSelected = useEffectEvent(() => {
    const file = files.find(({ id }) => id === selected);
    const path = file?.newPath ?? file?.oldPath ?? '';
    const stillCollapsed = [...collapsed].filter((folder) => !path.startsWith(folder));
    if (stillCollapsed.length < collapsed.size) setCollapsed(new Set(stillCollapsed));
  });
  useEffect(() => openFoldersOfSelected(), [selected]);
  useEffect(() => {
    if (cursor >= 0) list.scrollToIndex(cursor);
  }, [cursor, list]);

  const toggle = (folder: string) => setCollapsed(collapsed.symmetricDifference(new Set([folder])));

  function moveTo(row: TreeNode | undefined): void {
    if (row?.kind === 'file') showFile(row.file.id);
    if (row) setResting(row.kind === 'folder' ? { path: row.path, selected } : null);
  }

  function activate(row: TreeNode | undefined): void {
    moveTo(row);
    if (row?.kind === 'folder') toggle(row.path);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[cursor];
    const isOpen = row?.kind === 'folder' && !collapsed.has(row.path);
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
          const open = !collapsed.has(row.path);
          return (
            <div
              key={row.path}
              id={`tree-row-${index}`}
              className={`tree-row ${row.kind === 'file' ? row.file.status : 'folder'}${index === cursor ? ' cursor' : ''}`}
              role="treeitem"
              aria-level={row.depth + 1}
              aria-expanded={row.kind === 'folder' ? open : undefined}
              aria-selected={row.kind === 'file' && row.file.id === selected}
              data-path={row.path}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 6 + row.depth * INDENT }}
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
