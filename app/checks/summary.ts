import type { FileFolds, FoldSummary } from '../model/folds';
import type { Folding } from './folds';
import type { ReadFile } from './read-files';

/** Whether all that a file has to read, if anything, is examples of repeated edits. */
function hasOnlyExamples(folds: FileFolds): boolean {
  if (!folds.needsReading) return true;
  return (
    !folds.beyondLines && [...folds.old, ...folds.new].every(({ fold, note }) => fold !== null || note === 'example')
  );
}

export function foldSummaryOf({ files, groups, degraded }: Folding, read: ReadFile[]): FoldSummary {
  const onlyExamples = files.map(hasOnlyExamples);
  return {
    files: read.map(({ folds: { toRead, folded, needsReading }, roles: { role, reason, lines } }) => ({
      toRead,
      folded,
      needsReading,
      role,
      reason,
      lines,
    })),
    groups: groups.map(({ members, odd, ...group }) => ({
      ...group,
      times: members.length,
      odd: odd.length,
      example: members[0]!,
      completes: [...new Set(members.map(({ file }) => file))].filter((file) => onlyExamples[file]),
    })),
    degraded,
  };
}
