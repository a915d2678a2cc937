import { type Selection, isSelected } from '../../app/model/excerpt';
import { FOLD_KINDS, type FileTally, type FoldSummary, type Group, type Member } from '../../app/model/folds';
import { ROLE_ORDER, type Role, isRunning, roleTotals, runningLines } from '../../app/model/roles';

export type ListTitle = Role | 'lines' | 'repeats';

/** The rows of the Overview's list. Only those on screen are drawn, and each asks for its own lines. */
export type Item =
  | { kind: 'title'; of: ListTitle; lines: number }
  | { kind: 'file'; file: number; selection: Selection; lines: number }
  | { kind: 'lines'; file: number; selection: Selection; skip: number; count: number }
  | { kind: 'group'; group: number }
  | { kind: 'member'; group: number; member: Member; isOdd: boolean; at: number };

export type Members = Pick<Group, 'members' | 'odd'>;

/** The ids of the files, in the order in which the tree lists them. */
type Order = readonly number[];

const LINES_PER_ITEM = 60;

function countSelected({ toRead, folded }: FileTally, selection: Selection): number {
  const kinds = FOLD_KINDS.filter((fold) => isSelected({ fold }, selection));
  return kinds.reduce((lines, kind) => lines + (folded[kind] ?? 0), isSelected({ fold: null }, selection) ? toRead : 0);
}

/** Up to about two screens of running lines stand in the answer itself, and the list leaves them out. */
export const isShownWhole = ({ files }: FoldSummary): boolean => runningLines(roleTotals(files)) <= 40;

/** A title and the files under it. `linesOf` gives null for a file that is not listed. */
function listItems(
  { files }: FoldSummary,
  of: ListTitle,
  selection: Selection,
  linesOf: (file: FoldSummary['files'][number]) => number | null,
  order: Order,
): Item[] {
  const title = { kind: 'title' as const, of, lines: 0 };
  const items: Item[] = [title];
  for (const file of order) {
    const lines = files[file] ? linesOf(files[file]) : null;
    if (lines === null) continue;
    title.lines += lines;
    items.push({ kind: 'file', file, selection, lines });
    for (let skip = 0; skip < lines; skip += LINES_PER_ITEM)
      items.push({ kind: 'lines', file, selection, skip, count: Math.min(LINES_PER_ITEM, lines - skip) });
  }
  return items;
}

function roleItems(summary: FoldSummary, role: Role, order: Order): Item[] {
  const isAbove = isRunning(role) && isShownWhole(summary);
  const linesOf = (file: FoldSummary['files'][number]) => {
    if (file.toRead === 0) return file.needsReading && file.role === role ? 0 : null;
    return isAbove ? null : (file.lines[role] ?? null);
  };
  const items = listItems(summary, role, role, linesOf, order);
  return items.length > 1 ? items : [];
}

export function overviewItems(
  summary: FoldSummary,
  selection: Selection,
  opened: ReadonlyMap<number, Members>,
  order: Order,
): Item[] {
  if (selection !== 'to-read')
    return listItems(
      summary,
      'lines',
      selection,
      (file) => countSelected(file, selection) || (selection === 'all' ? 0 : null),
      order,
    );
  const items = ROLE_ORDER.flatMap((role) => roleItems(summary, role, order));
  if (summary.groups.length > 0) items.push({ kind: 'title', of: 'repeats', lines: 0 });
  for (const group of summary.groups.keys()) {
    items.push({ kind: 'group', group });
    const { odd = [], members = [] } = opened.get(group) ?? {};
    [...odd, ...members].forEach((member, at) =>
      items.push({ kind: 'member', group, member, isOdd: at < odd.length, at }),
    );
  }
  return items;
}

export function itemKey(item: Item): string {
  if (item.kind === 'title') return item.of;
  if (item.kind === 'group' || item.kind === 'member') return `group ${item.group} ${'at' in item ? item.at : ''}`;
  return `file ${item.selection} ${item.file} ${'skip' in item ? item.skip : ''}`;
}

export const EXCERPT_LINE_HEIGHT = 20;

/** In pixels, until it is measured. */
export function estimateHeight(item: Item): number {
  return item.kind === 'lines'
    ? (item.count + 2) * EXCERPT_LINE_HEIGHT
    : { title: 56, file: 44, group: 240, member: 26 }[item.kind];
}
