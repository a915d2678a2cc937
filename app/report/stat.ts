import { type Pair, describePair, diffOf } from '../diff/pair';
import { type Comparison, summariesOf, totalsOf } from '../engine/comparison';
import type { ProjectImpact } from '../model/project';
import type { SourceOfComparison } from '../model/repository';
import { attributeChanges, fileLabel, plural, title, visible } from '../model/wording';
import { projectLines } from './project-text';
import { remarksOf } from './remarks';
import { uncommittedLines } from './source-text';

/** `+3 -1`, and whatever those two numbers do not tell. */
export function countsText(pair: Pair): string {
  const file = describePair(pair);
  const { added, removed, binary } = diffOf(pair);
  const empty = (file.oldSize ?? 0) + (file.newSize ?? 0) === 0 && !pair.sameBytes;
  const details = [
    ...(binary && !pair.sameBytes ? ['binary'] : []),
    ...(empty ? [`empty file ${pair.status}`] : []),
    ...attributeChanges(file),
  ];
  return `+${added} -${removed}${details.length > 0 ? ` (${details.join(', ')})` : ''}`;
}

export function totalsSentence(comparison: Comparison, pairs: Pair[]): string {
  if (comparison.pairs.length === 0)
    return `The two sides are identical: ${plural(comparison.unchanged.length, 'file')}, byte for byte.`;
  if (pairs.length === 0)
    return `No changed file matches the filter; ${plural(comparison.pairs.length, 'file')} changed elsewhere.`;
  const { files, added, removed } = totalsOf(pairs);
  return `${plural(files, 'file')} changed, ${plural(added, 'line')} added, ${plural(removed, 'line')} removed`;
}

export function statOf(
  comparison: Comparison,
  pairs: Pair[],
  project?: ProjectImpact | null,
  source?: SourceOfComparison,
): string {
  const sections = [
    [title(summariesOf(comparison)), totalsSentence(comparison, pairs)],
    pairs.map((pair) => `${fileLabel(describePair(pair))} ${countsText(pair)}`),
    remarksOf(comparison, pairs),
    project ? projectLines(project) : [],
    source ? uncommittedLines(source) : [],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(visible).join('\n')}\n`)
    .join('\n');
}
