import { isDeepStrictEqual } from 'node:util';
import { tare } from '../fixtures/cli';
import { gitApply, gitCounts, treeOf } from '../fixtures/git';
import { check } from './measure';

const lines = (files) => files.reduce((sum, file) => sum + file.added + file.removed, 0);

/** Holds Tare's result for two `sides` against git's for the same two as `folders`. The old folder is patched. */
export async function checkAgainstGit(name, sides, [before, after]) {
  const { files } = JSON.parse((await tare(['diff', ...sides, '--json'])).stdout);
  const byPath = new Map(gitCounts(before, after, '-M').map((file) => [file.newPath, file]));
  const inPlace = files.filter((file) => file.status === 'changed');
  const agreeing = inPlace.filter(
    ({ newPath, added, removed }) => byPath.get(newPath)?.added === added && byPath.get(newPath).removed === removed,
  );
  const minimal = lines(gitCounts(before, after, '-M', '--minimal'));

  gitApply(before, (await tare(['diff', ...sides, '--patch', '--binary'])).bytes);
  const exact = isDeepStrictEqual(treeOf(before), treeOf(after));
  const counts = `${agreeing.length} of ${inPlace.length} files have git's counts; ${lines(files)} lines, git --minimal ${minimal}`;
  check(
    exact && lines(files) <= minimal * 1.01,
    `${name}: the patch ${exact ? 'applies exactly' : 'IS WRONG'}; ${counts}`,
  );
  return { inPlace: inPlace.length, agreeing: agreeing.length };
}
