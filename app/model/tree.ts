import type { FileRow } from './comparison-events';
import { pathOf } from './report';

/** Files that are listed together, such as those of one role. */
export interface FileGroup {
  id: string;
  name: string;
  about: string;
}

export interface FolderNode {
  kind: 'folder';
  /** Tells it from the same folder in another group. */
  key: string;
  /** Set where the row is no folder, but the heading of a group. */
  group?: FileGroup;
  /** Ends in a slash. */
  path: string;
  /** Several components, where each folder holds nothing but the next. */
  name: string;
  depth: number;
  /** Its files, at any depth, are those from `first` up to `end` in the list that the tree was built from. */
  first: number;
  end: number;
}

export interface FileNode {
  kind: 'file';
  key: string;
  path: string;
  name: string;
  depth: number;
  file: FileRow;
}

export type FileTreeNode = FolderNode | FileNode;

/** The visible rows of a tree. `files` are sorted by group and then by path, which keeps each folder's files together. */
export function treeRows(
  files: readonly FileRow[],
  isCollapsed: (node: FolderNode) => boolean,
  groupOf: ((file: FileRow) => FileGroup) | null,
): FileTreeNode[] {
  const rows: FileTreeNode[] = [];
  const pathAt = (index: number) => pathOf(files[index]!);

  function addLevel(within: string, prefix: string, from: number, to: number, depth: number): void {
    for (let first = from; first < to;) {
      const path = pathAt(first);
      let slash = path.indexOf('/', prefix.length);
      if (slash < 0) {
        rows.push({
          kind: 'file',
          key: within + path,
          path,
          name: path.slice(prefix.length),
          depth,
          file: files[first++]!,
        });
        continue;
      }
      let folder = path.slice(0, slash + 1);
      let end = first + 1;
      while (end < to && pathAt(end).startsWith(folder)) end++;
      while ((slash = path.indexOf('/', folder.length)) >= 0 && pathAt(end - 1).startsWith(path.slice(0, slash + 1))) {
        folder = path.slice(0, slash + 1);
      }
      const node: FolderNode = {
        kind: 'folder',
        key: within + folder,
        path: folder,
        name: folder.slice(prefix.length, -1) || '/',
        depth,
        first,
        end,
      };
      rows.push(node);
      if (!isCollapsed(node)) addLevel(within, folder, first, end, depth + 1);
      first = end;
    }
  }

  if (!groupOf) addLevel('', '', 0, files.length, 0);
  for (let first = 0, end = 0; groupOf && first < files.length; first = end) {
    const group = groupOf(files[first]!);
    while (end < files.length && groupOf(files[end]!) === group) end++;
    const node: FolderNode = {
      kind: 'folder',
      key: `${group.id}:`,
      group,
      path: '',
      name: group.name,
      depth: 0,
      first,
      end,
    };
    rows.push(node);
    if (!isCollapsed(node)) addLevel(node.key, '', first, end, 1);
  }
  return rows;
}

/** Keeps the files whose old or new path holds every word of the filter, in any case. */
export function filterFiles(files: readonly FileRow[], filter: string): readonly FileRow[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return files;
  const matches = (path: string | null) => path !== null && words.every((word) => path.toLowerCase().includes(word));
  return files.filter((file) => matches(file.newPath) || matches(file.oldPath));
}
