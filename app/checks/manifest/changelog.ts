import { diffOf, linesOf } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import type { Insights } from '../../model/insights';

const CHANGELOG =
  /^(?:[^/]+\/)?(?:change[-_]?log|changes|history|news|release[-_]?notes|releases)(?:\.(?:md|markdown|rst|txt|adoc))?$/i;
const MAX_LINES = 300;

/** The lines that the package's changelog gained. */
export function changelogOf({ pairs }: Comparison): Insights['changelog'] {
  const candidates = pairs.filter((pair) => pair.new && CHANGELOG.test(pair.path) && diffOf(pair).added > 0);
  const pair = candidates.find(({ path }) => !path.includes('/')) ?? candidates[0];
  if (!pair) return null;
  const { bytes, starts } = linesOf(pair)!.new;
  const gained = diffOf(pair).changes.filter(({ newStart, newEnd }) => newEnd > newStart);
  const lines = gained.flatMap(({ newStart, newEnd }) => {
    return bytes
      .toString('utf8', starts[newStart], starts[Math.min(newEnd, newStart + MAX_LINES + 1)])
      .trimEnd()
      .split(/\r?\n/);
  });
  const text = [
    ...lines.slice(0, MAX_LINES).map((line) => line.slice(0, 2000)),
    ...(lines.length > MAX_LINES ? ['…'] : []),
  ]
    .join('\n')
    .trim();
  return text ? { side: 'new', path: pair.path, line: gained[0]!.newStart + 1, text } : null;
}
