// A repeated edit has a tick of its own. A file is viewed once every edit in it is.
import type { GroupSummary } from '../../app/model/folds';

type Edit = Pick<GroupSummary, 'example' | 'completes'>;

interface Ticks {
  edits: readonly string[];
  viewed: ReadonlySet<number>;
}

const nameOf = ({ example }: Edit) => `${example.file}:${example.old[0]}:${example.new[0]}`;

/** Whoever has viewed all of an edit's files has seen the edit. */
export function isEditViewed(edit: Edit, { edits, viewed }: Ticks): boolean {
  return (
    edits.includes(nameOf(edit)) || (edit.completes.length > 0 && edit.completes.every((file) => viewed.has(file)))
  );
}

/** The edits that are ticked once this one is ticked or unticked, and the files whose marks change with it. */
export function afterTick(
  all: readonly Edit[],
  edit: Edit,
  isTicked: boolean,
  ticks: Ticks,
): { edits: string[]; files: number[] } {
  const ticked = new Set(all.filter((each) => (each === edit ? isTicked : isEditViewed(each, ticks))));
  const unread = new Set(all.flatMap((each) => (ticked.has(each) ? [] : each.completes)));
  return { edits: [...ticked].map(nameOf), files: edit.completes.filter((file) => !isTicked || !unread.has(file)) };
}
