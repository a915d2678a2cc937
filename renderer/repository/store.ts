import type { Mark } from '../../app/model/insights';
import type { CheckedSource } from '../../app/model/ipc/repository';
import { shortCommit } from '../../app/model/repository';
import { comparisonPart, keepForBack } from '../comparison/model';
import { useComparison } from '../comparison/store';
import { showMarks, useMarks } from '../insights/marks';
import { compare } from '../shell/screens';

export const useRepository = comparisonPart<{ isAsking: boolean; checked: CheckedSource | null }>(() => ({
  isAsking: false,
  checked: null,
}));
keepForBack(useRepository, ({ checked }) => checked && takeCheck(checked));

function marksOf({ check, uncommitted }: CheckedSource): Mark[] {
  const mark = { side: 'new', level: 'uncommitted', text: `Commit ${shortCommit(check.commit)} lacks it.` } as const;
  return uncommitted.flatMap(({ path, lines }): Mark[] =>
    lines.length > 0
      ? lines.map(([line, lastLine]) => ({ ...mark, path, line, lastLine }))
      : [{ ...mark, path, line: null }],
  );
}

export function takeCheck(checked: CheckedSource): void {
  useRepository.setState({ isAsking: false, checked });
  showMarks([...useMarks.getState().all.filter(({ level }) => level !== 'uncommitted'), ...marksOf(checked)]);
}

export function openDifferences({ commitSide }: CheckedSource): void {
  compare({ old: commitSide, new: useComparison.getState().sources!.new });
}
