// Tare's readers against each language's own parser: no edit that folds may change the program, or stop it compiling.
// TARE_BENCH_EXTENSIONS may name some of the languages.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { awkwardEdit, foldsAgainstParser, generatedEdits } from '../../fixtures/awkward-edits';
import { randomBelow } from '../../fixtures/folds';
import { check } from '../measure';
import { fetchPackage, unpack } from '../packages';
import { execFileSync } from 'node:child_process';

const published = (spec) => async () => unpack(await fetchPackage(...spec.split(' ')));
const rubyLibrary = () => execFileSync('ruby', ['-e', 'print RbConfig::CONFIG["rubylibdir"]'], { encoding: 'utf8' });

/** By extension: folders of real files. */
const REAL = {
  js: ['npm express 5.1.0', 'npm eslint 9.31.0', 'npm axios 1.12.0'].map(published),
  ts: ['npm zod 4.1.12', 'npm rxjs 7.8.2'].map(published),
  py: ['wheel django 5.2.7', 'wheel pydantic 2.11.0'].map(published),
  go: ['go github.com/gin-gonic/gin v1.11.0'].map(published),
  rs: ['crate tokio 1.45.0', 'crate serde 1.0.228'].map(published),
  java: ['sources com.google.guava:guava 33.4.8-jre'].map(published),
  rb: [rubyLibrary],
};
const GENERATED_EDITS = 4000;
const REAL_EDITS = 1000;
/** rustc prints a hundred times as much for a file's tree. */
const MAX_FILE_BYTES = 20_000;
const random = randomBelow(2);

async function realEdits(extension) {
  const texts = [];
  for (const fetch of REAL[extension]) {
    const folder = await fetch();
    const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
    const fit = paths.toSorted().filter((path) => path.endsWith(`.${extension}`) && statSync(path).isFile());
    texts.push(...fit.map((path) => readFileSync(path, 'utf8')).filter(({ length }) => length < MAX_FILE_BYTES));
  }
  return Array.from({ length: REAL_EDITS }, () => texts[random(texts.length)]).map((text) => [
    text,
    awkwardEdit(text, random),
  ]);
}

function describe([before, after]) {
  const at = before.split('').findIndex((unit, index) => unit !== after[index]);
  return JSON.stringify([before, after].map((text) => text.slice(Math.max(0, at - 40), at + 40)));
}

for (const extension of process.env.TARE_BENCH_EXTENSIONS?.split(' ') ?? Object.keys(REAL)) {
  const samples = { generated: generatedEdits(extension, GENERATED_EDITS, random), real: await realEdits(extension) };
  for (const [kind, edits] of Object.entries(samples)) {
    const { folded, hidden } = await foldsAgainstParser(extension, edits);
    check(
      hidden.length === 0 && folded > edits.length / 10,
      `.${extension}, ${edits.length} edits of ${kind} files: ${folded} fold, and ${hidden.length} of them change the program`,
    );
    for (const edit of hidden) console.log(`        ${describe(edit)}`);
  }
}
