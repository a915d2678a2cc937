// How much is left to read in real upgrades.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { report } from '../../fixtures/engine';
import { numbersOf } from '../../fixtures/folds';
import { FOLD_PAIRS, FOLD_TARGETS, REWRITTEN_WHEEL } from '../fold-pairs';
import { check, rounded } from '../measure';
import { fetchPair, unpack } from '../packages';

function checkRewrites({ files, repeats }, oldFolder) {
  const blocks = repeats.filter(({ rule }) => rule.new.includes('from typing_extensions import'));
  const isWhole = blocks.length === 1 && blocks[0].rule.new.includes('import sys');
  check(isWhole, `  the added import block: ${blocks.length} group, ${blocks[0]?.members.length} times`);

  const rewrites = new Set();
  for (const { oldPath } of files.filter((file) => file.oldPath?.endsWith('.py') && file.newPath)) {
    readFileSync(join(oldFolder, oldPath), 'utf8')
      .split('\n')
      .forEach((line, index) => {
        if (line.includes('pulumi.InputType[') && !line.includes(':param ')) rewrites.add(`${oldPath}:${index + 1}`);
      });
  }
  const covered = repeats
    .map(
      ({ members }) =>
        members.flatMap(({ path, old }) =>
          numbersOf(old ? [old] : []).filter((line) => rewrites.has(`${path}:${line}`)),
        ).length,
    )
    .filter((count) => count > 0)
    .toSorted((a, b) => b - a)
    .slice(0, 5);
  const percent = (100 * covered.reduce((sum, count) => sum + count, 0)) / rewrites.size;
  check(
    percent >= 98,
    `  ${rounded(percent)}% of ${rewrites.size} InputType lines outside docstrings are in ${covered.length} of at most 5 groups (at least 98%)`,
  );
}

for (const pair of FOLD_PAIRS) {
  const paths = await fetchPair(pair);
  const result = await report(...paths);
  const { toRead, added, removed } = result.totals;
  const percent = (100 * toRead) / (added + removed);
  const addsUp = result.folds.reduce((sum, { lines }) => sum + lines, toRead) === added + removed;
  const target = FOLD_TARGETS[pair];
  const bound = target ? ` (at most ${target.lines ?? `${target.percent}%`})` : '';
  const isMet = !target || (target.lines ? toRead <= target.lines : percent <= target.percent);
  check(addsUp && isMet, `${pair}: ${toRead} of ${added + removed} lines to read, ${rounded(percent, 1)}%${bound}`);
  if (pair === REWRITTEN_WHEEL) checkRewrites(result, unpack(paths[0]));
}
