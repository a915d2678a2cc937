import { sizeOf } from '../../diff/pair';
import type { Comparison } from '../../engine/comparison';
import { breathe } from '../../engine/pacing';
import { findingsOf } from '../findings';
import type { FileFolds, Group } from '../../model/folds';
import { oncePer } from '../../model/once';
import { type Degraded, SIDES } from '../../model/report';
import { parserPool } from '../../syntax/parser-pool';
import { type Leftovers, foldFile } from './file';
import { foldOtherBuilds } from './other-builds';
import { foldRepeats } from './repeats/groups';
import { fileFoldsOf } from './runs';
import type { Labels } from './sheet';
import { languageOfPair, openSheet } from './sheets';

export interface Folding {
  /** In the order of the comparison's pairs. */
  files: FileFolds[];
  groups: Group[];
  degraded: Degraded[];
}

/** Enough open files to keep every parser busy. */
const FILES_AT_ONCE = 12;

async function foldFiles(comparison: Comparison, labels: Labels[]) {
  const { pairs } = comparison;
  const pool = parserPool(pairs.filter(languageOfPair).reduce((bytes, pair) => bytes + sizeOf(pair), 0));
  const results: { leftovers: Leftovers | null; degraded: string | null }[] = [];
  const queue = pairs.entries();
  const work = async () => {
    for (const [file, pair] of queue) {
      await breathe();
      const { sheet, degraded } = await openSheet(comparison, pair, labels[file]!, pool);
      results[file] = { leftovers: sheet && (await foldFile(sheet, file)), degraded };
    }
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, work)).finally(pool.close);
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
  for (const { side, path, line } of (await findingsOf(comparison)).findings) {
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
  const labels = pairs.map((): Labels => ({ old: new Map(), new: new Map() }));
  // The findings are looked for on this thread while the parsers work on theirs.
  const [results, flagged] = await Promise.all([foldFiles(comparison, labels), keepFindings(comparison, labels)]);
  const nameBuilds = foldOtherBuilds(results.flatMap(({ leftovers }) => leftovers?.copies ?? []));
  const groups = await foldRepeats(results.flatMap(({ leftovers }) => leftovers?.choices ?? []));
  nameBuilds();
  const files: FileFolds[] = [];
  for (const [file, pair] of pairs.entries()) {
    await breathe();
    files.push(fileFoldsOf(pair, labels[file]!, flagged.has(file)));
  }
  const degraded = results.flatMap(({ degraded: reason }, file) =>
    reason ? [{ path: pairs[file]!.path, stage: 'fold', reason }] : [],
  );
  return { files, groups, degraded };
});
