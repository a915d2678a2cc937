import { advisoryLines, lookUpText, reachedAdvisories } from '../model/advisories';
import type { Asked } from '../checks/result';
import { type Pair, describePair, diffOf } from '../core/diff/pair';
import { type Comparison, degradedOf, summariesOf, totalsOf } from '../core/comparison';
import { gapText } from '../model/checks';
import { impactLines } from '../model/causes';
import { type Degraded, SIDES, type Side } from '../model/report';
import { attributeChanges, fileLabel, plural, title } from '../model/wording';
import { paragraphsText, uncommittedLines } from './source-text';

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

/** One line for each odd entry of a side, and each thing that was left out of it. */
export const remarksOn = (comparison: Comparison, side: Side): string[] => [
  ...comparison[side].oddities.map(({ path, message }) => `warning (${side}): ${gapText({ path, reason: message })}`),
  ...comparison[side].archive.notes.map((note) => `note (${side}): ${note}`),
];

export const remarksOf = (comparison: Comparison, degraded: Degraded[]): string[] => [
  ...SIDES.flatMap((side) => remarksOn(comparison, side)),
  ...degraded.map((gap) => `note: ${gapText(gap)}`),
];

/** What a summary says below its files. A patch has no place for these paragraphs. */
export const remarksBeside = ({ comparison, pairs, project, source, lookedUp }: Asked): string[][] => [
  remarksOf(comparison, degradedOf(comparison, pairs)),
  lookedUp ? [lookUpText(lookedUp), ...advisoryLines(reachedAdvisories(lookedUp.advisories, project))] : [],
  project ? impactLines(project) : [],
  source ? uncommittedLines(source) : [],
];

export function statOf(asked: Asked): string {
  const { comparison, pairs = comparison.pairs } = asked;
  return paragraphsText([
    [title(summariesOf(comparison)), totalsSentence(comparison, pairs)],
    pairs.map((pair) => `${fileLabel(describePair(pair))} ${countsText(pair)}`),
    ...remarksBeside(asked),
  ]);
}
