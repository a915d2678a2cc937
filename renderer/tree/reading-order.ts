import type { FileRow } from '../../app/model/comparison-events';
import type { FoldSummary } from '../../app/model/folds';
import { pathOf } from '../../app/model/report';
import { type Placement, ROLES, ROLE_ORDER, rankOfRole } from '../../app/model/roles';
import { type FileGroup, filterFiles } from '../../app/model/tree';

/** False for an unchanged file, and for one inside an inner archive: neither has folds. */
export function isFullyFolded(summary: FoldSummary | null, file: number): boolean {
  return summary?.files[file]?.needsReading === false;
}

export interface OrderInputs {
  changed: readonly FileRow[];
  /** Unchanged files that are to be shown, and those of inner archives. */
  others: readonly FileRow[];
  /** Null while folding is off or under way. */
  folds: FoldSummary | null;
  /** Null while the analysis is under way, and for the plain folder tree. */
  roles: readonly Placement[] | null;
  /** The ids of the files with running lines that a project can reach. */
  reached?: { has(file: number): boolean } | null;
  filter: string;
  hideFolded: boolean;
}

export interface ReadingOrder {
  /** Every file, listed or not. */
  all: readonly FileRow[];
  /** What the tree and All changes show, and what the keys step through. */
  listed: readonly FileRow[];
  /** How many more would be listed if fully folded files were not hidden. */
  hidden: number;
  /** The changed files that have something to read, whatever the filter. A review ends when they are viewed. */
  toRead: readonly FileRow[];
  /** How many changed files have nothing to read. */
  folded: number;
  /** Null unless the files are grouped. */
  groupOf: ((file: FileRow) => FileGroup) | null;
}

const REACHED = { id: 'reached', name: 'Reached', about: 'Files with running lines that your code can reach' };
const FOLDED = { id: 'folded', name: 'Fully folded', about: 'Files with nothing left to read' };
const UNCHANGED = { id: 'unchanged', name: 'Unchanged', about: 'Files that are the same on both sides' };
const BY_ROLE = ROLE_ORDER.map((id) => ({ id, ...ROLES[id] }));
const GROUPS: readonly FileGroup[] = [REACHED, ...BY_ROLE, FOLDED, UNCHANGED];

function groupsOf(
  { changed, others, folds, reached }: OrderInputs,
  roles: readonly Placement[],
): Map<FileRow, FileGroup> {
  const groupOf = (id: number): FileGroup =>
    isFullyFolded(folds, id) ? FOLDED : reached?.has(id) ? REACHED : BY_ROLE[rankOfRole(roles[id]!.role)]!;
  const groups = new Map(changed.map((file) => [file, groupOf(file.id)]));
  const byPath = new Map(others.length > 0 ? changed.map((file) => [pathOf(file), file]) : []);
  for (const file of others) {
    // The files of an inner archive stand under it.
    let archive: FileRow | undefined;
    for (let at = 0; !archive && (at = pathOf(file).indexOf('/', at + 1)) > 0;)
      archive = byPath.get(pathOf(file).slice(0, at));
    groups.set(file, archive ? groups.get(archive)! : UNCHANGED);
  }
  return groups;
}

/** The one place that decides in which order files are read. */
export function readingOrder(inputs: OrderInputs): ReadingOrder {
  const { changed, others, folds, roles, filter, hideFolded } = inputs;
  const byPath =
    others.length > 0 ? [...changed, ...others].toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1)) : changed;
  const groups = roles && groupsOf(inputs, roles);
  const all = groups ? GROUPS.flatMap((group) => byPath.filter((file) => groups.get(file) === group)) : byPath;
  const isToRead = ({ id }: FileRow) => !isFullyFolded(folds, id);
  const matching = filterFiles(all, filter);
  const listed = hideFolded && folds ? matching.filter(isToRead) : matching;
  const toRead = all.filter((file) => file.id < changed.length && isToRead(file));
  return {
    all,
    listed,
    hidden: matching.length - listed.length,
    toRead,
    folded: changed.length - toRead.length,
    groupOf: groups && ((file) => groups.get(file)!),
  };
}

/** The next listed file that is still to be read. It goes round to the top, so that none is left behind. */
export function nextUnviewed(
  { listed, toRead }: ReadingOrder,
  viewed: ReadonlySet<number>,
  from: number | null,
): FileRow | undefined {
  const after = listed.findIndex(({ id }) => id === from) + 1;
  const wanted = new Set(toRead);
  return [...listed.slice(after), ...listed.slice(0, after)].find((file) => wanted.has(file) && !viewed.has(file.id));
}

/** The first listed file after one that is not listed itself. */
export function nextListed({ all, listed }: ReadingOrder, from: number): FileRow | undefined {
  const shown = new Set(listed);
  return all.slice(all.findIndex(({ id }) => id === from) + 1).find((file) => shown.has(file));
}
