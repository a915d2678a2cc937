// Minified bundles, a binary's strings, and a huge one-line file in the window.
import { fileViewOf } from '../../../app/output/views/file-view';
import { npmPackage } from '../../fixtures/archives';
import { comparing } from '../../fixtures/engine';
import { launchTare } from '../../fixtures/window';
import { check } from '../measure';
import { fetchPair } from '../packages';
import { taskText, watchTasks } from '../renderer';

function changedLines(pair, as) {
  const { text, changes, rendition } = fileViewOf(pair, { as, ignoreWhitespace: false });
  const side = (name) => {
    const lines = text[name].split('\n');
    return changes.flatMap((change) => lines.slice(change[`${name}Start`], change[`${name}End`]));
  };
  return { rendition, old: side('old'), new: side('new') };
}

await comparing(...(await fetchPair('npm axios 1.8.1 1.8.2')), ({ pairs }) => {
  const bundles = pairs.filter(({ path }) => path.endsWith('.min.js'));
  check(bundles.length > 0, `axios 1.8.1 → 1.8.2 changes ${bundles.length} minified bundles`);
  for (const pair of bundles) {
    const lines = changedLines(pair, 'best');
    const count = lines.old.length + lines.new.length;
    const longest = Math.max(...[...lines.old, ...lines.new].map((line) => line.length));
    check(
      lines.rendition === 'reformatted' && count <= 10,
      `${pair.path}: ${count} changed lines (at most 10), the longest of ${longest} characters`,
    );
  }
});

await comparing(...(await fetchPair('npm @esbuild/linux-x64 0.25.0 0.25.1')), ({ pairs }) => {
  const lines = changedLines(
    pairs.find(({ path }) => path === 'bin/esbuild'),
    'strings',
  );
  const found = lines.old.includes('go1.23.5') && lines.new.includes('go1.23.7');
  check(
    found,
    `esbuild 0.25.0 → 0.25.1: go1.23.5 → go1.23.7 is among ${lines.old.length} removed and ${lines.new.length} added strings`,
  );
});

const bundle = (edited) =>
  Array.from({ length: 60_000 }, (_, i) => {
    const limit = edited && i % 20 === 0 ? i + 1 : i;
    return `function f${i}(a,b){if(a>${limit})return g(a,"k${i}");return b.map(function(c){return c+${i}})}`;
  }).join('');
const release = (version, edited) =>
  npmPackage('demo', version, { 'a.txt': version, 'b.min.js': bundle(edited), 'c.txt': version });

const tare = await launchTare();
try {
  const { page } = tare;
  const timed = async (work) => {
    const start = performance.now();
    await work();
    return Math.round(performance.now() - start);
  };
  await tare.drop(release('1.0.0', false), release('1.0.1', true));
  await tare.totals.waitFor();
  await tare.menu('viewFile');
  await tare.drawn('a.txt');
  const longestTask = await watchTasks(tare);
  await page.keyboard.press('j');
  const next = await timed(async () => {
    await page.keyboard.press('j');
    await tare.drawn('c.txt');
  });
  check(next <= 300, `the file after a 5 MB line with 3,000 edits is drawn in ${next} ms (at most 300)`);

  await page.keyboard.press('k');
  const inEditor = await timed(() => tare.drawn('b.min.js'));
  const editorTask = await longestTask();
  check(
    editorTask <= 500,
    `the editor draws that file in ${inEditor} ms; longest task ${taskText(editorTask)} (at most 500)`,
  );
  await tare.menu('viewChanges');
  const onPage = await timed(() => page.locator('[data-file="b.min.js"] mark').first().waitFor());
  const pageTask = await longestTask();
  check(pageTask <= 500, `the page draws it in ${onPage} ms; longest task ${taskText(pageTask)} (at most 500)`);
} finally {
  await tare.app.close();
}
