// That nothing hides in a fold of a real upgrade: by the languages' own parsers, and by planting changes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { report } from '../../fixtures/engine';
import { numbersOf, randomBelow } from '../../fixtures/folds';
import { gitDiff } from '../../fixtures/git';
import { describePrograms } from '../../fixtures/programs';
import { FOLD_PAIRS } from '../fold-pairs';
import { check } from '../measure';
import { fetchPair, unpack } from '../packages';

const PLANTS_PER_PAIR = 400;
const random = randomBelow(5);
const linesIn = (path) => readFileSync(path, 'utf8').split('\n');
const isSource = ({ oldPath, newPath }) => oldPath && newPath && /\.(?:[cm]?[jt]s|pyi?)$/.test(newPath);

function checkPrograms(pair, files, [before, after]) {
  const whole = files.filter(
    ({ added, removed, folded }) => (folded.comments ?? 0) + (folded.formatting ?? 0) === added + removed,
  );
  const olds = describePrograms(whole.map(({ oldPath }) => join(before, oldPath)));
  const news = describePrograms(whole.map(({ newPath }) => join(after, newPath)));
  const differing = whole.filter((_, at) => olds[at].program !== news[at].program).map(({ newPath }) => newPath);
  check(
    differing.length === 0,
    `${pair}: ${whole.length - differing.length} of ${whole.length} files folded as comments or formatting are the same program ${differing.join(' ')}`,
  );
}

/** Changes one statement of a file, as near to an upgrade's change as there is one. Returns the texts of which one must be read. */
function plant(oldPath, path, statements, used) {
  const lines = linesIn(path);
  const hunks = gitDiff(oldPath, path, '-U0').matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))?/gm);
  const changed = numbersOf([...hunks].map(([, first, count = 1]) => [first - 1, first - 2 + Number(count)]));
  const [whole, added] = [new Set(statements), new Set(changed.map((at) => lines[at]?.trim()))];
  const near = changed[random(changed.length)] ?? 0;
  // Deleting or moving a line that is itself new, or has a new twin, leaves no line to read, and doing the same twice is no one-off.
  const isFit = (at) => whole.has(at) && !added.has(lines[at].trim()) && !used.has(lines[at].trim());
  const kind = random(3);
  const fits = [() => true, isFit, (at) => isFit(at) && isFit(at + 1) && lines[at] !== lines[at + 1]][kind];
  const [at] = statements
    .filter((line) => lines[line].length < 500 && fits(line))
    .toSorted((a, b) => Math.abs(a - near) - Math.abs(b - near));
  if (at === undefined) return null;
  const inserted = `${/^\s*/.exec(lines[at])[0]}planted${used.size}()`;
  const texts = [[inserted], [lines[at]], [lines[at], lines[at + 1]]][kind];
  lines.splice(at, kind, ...[[inserted], [], texts.toReversed()][kind]);
  writeFileSync(path, lines.join('\n'));
  for (const text of texts) used.add(text.trim());
  return texts;
}

async function checkPlants(pair, files, [before, after]) {
  const hosts = files.filter(({ folded }) => Object.keys(folded).length > 0).map((file) => [random(2 ** 30), file]);
  const chosen = hosts
    .toSorted(([a], [b]) => a - b)
    .slice(0, PLANTS_PER_PAIR)
    .map(([, file]) => file);
  const programs = describePrograms(chosen.map(({ newPath }) => join(after, newPath)));
  const used = new Set();
  const plants = chosen.flatMap(({ oldPath, newPath }, at) => {
    const texts = plant(join(before, oldPath), join(after, newPath), programs[at].statements, used);
    return texts ? [{ oldPath, newPath, texts }] : [];
  });
  const result = await report(before, after);
  const missed = plants.filter(({ oldPath, newPath, texts }) => {
    const { toRead } = result.files.find((file) => file.newPath === newPath);
    const read = (ranges, lines) => numbersOf(ranges).some((line) => texts.includes(lines[line - 1]));
    return !read(toRead.old, linesIn(join(before, oldPath))) && !read(toRead.new, linesIn(join(after, newPath)));
  });
  check(
    missed.length === 0,
    `${pair}: ${plants.length - missed.length} of ${plants.length} planted changes are to read ${missed.map(({ newPath, texts }) => `${newPath} ${texts}`).join(' ')}`,
  );
  return plants.length;
}

let planted = 0;
for (const pair of FOLD_PAIRS) {
  const folders = (await fetchPair(pair)).map(unpack);
  const files = (await report(...folders)).files.filter(isSource);
  checkPrograms(pair, files, folders);
  planted += await checkPlants(pair, files, folders);
}
check(planted >= 1000, `${planted} changes planted in all (at least 1,000)`);
