import type { FileRow } from '../../app/model/comparison-events';
import type { Mark } from '../../app/model/insights';
import { fromJson } from '../../app/model/ipc/json';
import { groupedBy } from '../../app/model/multimap';
import { SIDES } from '../../app/model/report';
import { comparisonPart, openModel } from '../comparison/model';
import { useComparison } from '../comparison/store';

export const NO_MARKS: readonly Mark[] = [];

/** The findings and breaking changes, for the views that point them out. The worst come first. */
export const useMarks = comparisonPart<{ all: readonly Mark[]; byFile: ReadonlyMap<number, readonly Mark[]> }>(() => ({
  all: NO_MARKS,
  byFile: new Map(),
}));

export function showMarks(all: readonly Mark[]): void {
  const { files } = useComparison.getState();
  const ids = new Map(files.flatMap((file) => SIDES.map((side) => [`${side} ${file[`${side}Path`]}`, file.id])));
  const placed = all.filter(({ path }) => path !== null);
  useMarks.setState({ all, byFile: groupedBy(placed, ({ side, path }) => ids.get(`${side} ${path}`) ?? -1) });
}

export async function loadMarks(): Promise<void> {
  // The Overview reports a failure.
  const found = await openModel()
    .ask('marks', {})
    .then(fromJson, () => NO_MARKS);
  showMarks([...found, ...useMarks.getState().all]);
}

export const useMarksOf = (file: Pick<FileRow, 'id'>) => useMarks(({ byFile }) => byFile.get(file.id) ?? NO_MARKS);

/** What stands beside a marked line. */
export const markLabel = ({ level }: Mark) =>
  level === 'breaks' ? 'breaking change' : level === 'uncommitted' ? 'not in the commit' : `${level} finding`;
