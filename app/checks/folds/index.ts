import type { Comparison } from '../../core/comparison';
import { breathe } from '../../core/pacing';
import { findingsOf } from '../findings';
import type { FileFolds, Group } from '../../model/folds';
import { placesOf } from '../../model/insights';
import { oncePer } from '../../model/once';
import { type Degraded, SIDES } from '../../model/report';
import { progressOf } from '../progress';
import { type KnownRules, type UnfoldedEdits, foldFile } from './file';
import { foldOtherBuilds } from './other-builds';
import { foldRepeats } from './repeats/groups';
import { fileFoldsOf } from './runs';
import type { Labels } from './input';
import { type OpenedInput, openInput } from './open-input';

export interface Folding {
  /** In the order of the comparison's pairs. */
  files: FileFolds[];
  groups: Group[];
  degraded: Degraded[];
}

const noLabels = (): Labels => ({ old: new Map(), new: new Map() });

async function foldFiles(comparison: Comparison, labels: Labels[]) {
  // All readings are started first, so that the readers work while this thread diffs and folds.
  const opening = [];
  for (const [file, pair] of comparison.pairs.entries()) {
    await breathe();
    opening.push(openInput(comparison, pair, labels[file]!));
  }
  const results: { unfolded: UnfoldedEdits | null; degraded: OpenedInput['degraded'] }[] = [];
  const known: KnownRules = { rules: new Map(), kinds: new Map() };
  for (const [file, open] of opening.entries()) {
    await breathe();
    const { input, degraded } = await open();
    progressOf(comparison).done = results.push({ unfolded: input && foldFile(input, file, known), degraded });
  }
  return results;
}

/** Takes each line with a finding out of any fold. Returns the files that have one. */
async function keepFindings(comparison: Comparison, labels: Labels[]): Promise<Set<number>> {
  const ids = new Map(
    comparison.pairs.flatMap((pair, id) =>
      SIDES.flatMap((side) => (pair[side] ? [[`${side} ${pair[side].path}`, id]] : [])),
    ),
  );
  const files = new Set<number>();
  for (const { side, path, line } of (await findingsOf(comparison)).findings.flatMap(placesOf)) {
    const file = path === null ? undefined : ids.get(`${side} ${path}`);
    if (file === undefined) continue;
    files.add(file);
    if (line !== null) labels[file]![side].set(line - 1, { fold: null, note: 'finding' });
  }
  return files;
}

/** Splits every changed line into those to read and those in a fold. docs/folds.md gives the rules. */
export const foldingOf = oncePer(async (comparison: Comparison): Promise<Folding> => {
  const { pairs } = comparison;
  const labels = pairs.map(noLabels);
  const [results, flagged] = await Promise.all([foldFiles(comparison, labels), keepFindings(comparison, labels)]);
  const nameBuilds = foldOtherBuilds(results.flatMap(({ unfolded }) => unfolded?.copies ?? []));
  const groups = foldRepeats(results.flatMap(({ unfolded }) => unfolded?.choices ?? []));
  nameBuilds();
  const files = pairs.map((pair, file) => fileFoldsOf(comparison, pair, labels[file]!, flagged.has(file)));
  const degraded = results.flatMap(({ degraded: gap }, file) =>
    gap ? [{ path: pairs[file]!.path, stage: 'fold', ...gap }] : [],
  );
  return { files, groups, degraded };
});

export function nothingFolded(cause: string, comparison: Comparison): Folding {
  return {
    files: comparison.pairs.map((pair) => fileFoldsOf(comparison, pair, noLabels(), false)),
    groups: [],
    degraded: [{ path: null, stage: 'fold', reason: `Nothing is folded: ${cause}.` }],
  };
}
