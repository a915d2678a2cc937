import type { FileFolds, FoldSummary } from '../../model/folds';
import type { Folding } from '.';

/** The one group whose example is all that a file has to read; undefined if it has nothing, null if it has more. */
function onlyExample(folds: FileFolds): number | null | undefined {
  if (!folds.needsReading) return undefined;
  const runs = [...folds.old, ...folds.new].filter(({ fold }) => fold === null);
  const isOneExample =
    !folds.beyondLines && runs.every(({ note, group }) => note === 'example' && group === runs[0]!.group);
  return isOneExample ? runs[0]!.group : null;
}

export function summaryOf({ files, groups, degraded }: Folding): FoldSummary {
  const examples = files.map(onlyExample);
  return {
    files: files.map(({ toRead, folded, needsReading }) => ({ toRead, folded, needsReading })),
    groups: groups.map(({ members, odd, ...group }, index) => ({
      ...group,
      times: members.length,
      odd: odd.length,
      example: members[0]!,
      completes: [...new Set(members.map(({ file }) => file))].filter(
        (file) => examples[file] === undefined || examples[file] === index,
      ),
    })),
    degraded,
  };
}
