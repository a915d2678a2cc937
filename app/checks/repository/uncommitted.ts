import { readFilesOf } from '../read-files';
import { type Pair, classify, diffOf } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import { type UncommittedLines, isRealDifference } from '../../model/repository';
import { type RoleRun, isRunning } from '../../model/roles';
import { indexFrom } from '../../model/runs';
import type { HeldPackage } from './check';
import { withLineFeeds } from './status';

function linesOutsideCommit(running: RoleRun[], difference: Pair): UncommittedLines['lines'] {
  const plain = { old: difference.old && withLineFeeds(difference.old), new: withLineFeeds(difference.new!) };
  const { binary, changes } = diffOf(classify(plain));
  const absent = binary ? [{ newStart: 0, newEnd: Infinity }] : changes;
  const lines: UncommittedLines['lines'] = [];
  for (const { newStart, newEnd } of absent.filter((change) => change.newStart < change.newEnd)) {
    for (let at = indexFrom(running, newStart); at < running.length && running[at]!.start < newEnd; at++)
      lines.push([Math.max(running[at]!.start, newStart) + 1, Math.min(running[at]!.end, newEnd)]);
  }
  return lines;
}

/** The changed running lines of a comparison that are not in the commit of its new side. */
export async function uncommittedIn(
  comparison: Comparison,
  { check, differences }: HeldPackage,
  pairs = comparison.pairs,
): Promise<UncommittedLines[]> {
  const real = new Set(check.files.filter(isRealDifference).map(({ path }) => path));
  const byPath = new Map(differences.pairs.map((pair) => [pair.path, pair]));
  return (await readFilesOf(comparison, pairs)).flatMap(({ pair, roles }) => {
    const difference = pair.new && !pair.sameBytes && real.has(pair.path) ? byPath.get(pair.path) : undefined;
    if (!difference) return [];
    if (diffOf(pair).binary) return isRunning(roles.role) ? { path: pair.path, lines: [] } : [];
    const running = roles.new.filter(({ role }) => isRunning(role));
    const lines = running.length > 0 ? linesOutsideCommit(running, difference) : [];
    return lines.length > 0 ? { path: pair.path, lines } : [];
  });
}
