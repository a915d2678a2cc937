import { type Selection, isSelected } from '../../app/model/excerpt';
import { FOLD_KINDS, type FileTally, type FoldSummary, type Group, type Member } from '../../app/model/folds';

/** The rows of the Overview's list. Only those on screen are drawn, and each asks for its own lines. */
export type Item =
  | { kind: 'title'; of: 'lines' | 'repeats' }
  | { kind: 'file'; file: number; lines: number }
  | { kind: 'lines'; file: number; skip: number; count: number }
  | { kind: 'group'; group: number }
  | { kind: 'member'; group: number; member: Member; isOdd: boolean; at: number };

export type Members = Pick<Group, 'members' | 'odd'>;

const LINES_PER_ITEM = 60;

export function countSelected({ toRead, folded }: FileTally, selection: Selection): number {
  const kinds = FOLD_KINDS.filter((fold) => isSelected({ fold }, selection));
  return kinds.reduce((lines, kind) => lines + (folded[kind] ?? 0), isSelected({ fold: null }, selection) ? toRead : 0);
}

export function overviewItems(
  summary: FoldSummary,
  selection: Selection,
  opened: ReadonlyMap<number, Members>,
): Item[] {
  const items: Item[] = [{ kind: 'title', of: 'lines' }];
  summary.files.forEach((tally, file) => {
    const lines = countSelected(tally, selection);
    if (lines === 0 && selection !== 'all' && !(selection === 'to-read' && tally.needsReading)) return;
    items.push({ kind: 'file', file, lines });
    for (let skip = 0; skip < lines; skip += LINES_PER_ITEM)
      items.push({ kind: 'lines', file, skip, count: Math.min(LINES_PER_ITEM, lines - skip) });
  });
  if (selection !== 'to-read' || summary.groups.length === 0) return items;
  items.push({ kind: 'title', of: 'repeats' });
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
  return `file ${item.file} ${'skip' in item ? item.skip : ''}`;
}

export const EXCERPT_LINE_HEIGHT = 20;

/** In pixels, until it is measured. */
export function estimateHeight(item: Item): number {
  return item.kind === 'lines'
    ? (item.count + 2) * EXCERPT_LINE_HEIGHT
    : { title: 56, file: 44, group: 240, member: 26 }[item.kind];
}
