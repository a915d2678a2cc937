import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage, wheel } from '../fixtures/archives';
import { CLI, NODE } from '../fixtures/cli';
import { folderOf, saved } from '../fixtures/scratch';
import { expect, test } from './harness';

const body = (word) =>
  Array.from({ length: 90 }, (_, i) => `value_${i} = ${i === 20 || i === 70 ? word : i}\n`).join('');
const wheels = () => [
  wheel('demo', '1.9', {
    'demo/core.py': body('old'),
    'demo/indent.py': 'if a:\n  b()\n  c()\n',
    'demo/same.py': 'x\n',
  }),
  wheel('demo', '1.10', {
    'demo/core.py': body('new'),
    'demo/indent.py': 'if a:\n  b()\nc()\n',
    'demo/same.py': 'x\n',
  }),
];
const heading = (page) => page.getByRole('heading', { level: 1 });

async function showFile(tare, path) {
  await tare.menu('viewFile');
  await tare.row(path).click();
}

/** The tree regroups itself by role when the analysis arrives, so a test of the folder tree waits for that first. */
async function showFolderTree(tare) {
  const group = tare.page.getByRole('treeitem', { name: 'Runs' });
  await group.waitFor();
  await tare.menu('toggleGroupByRole');
  await group.waitFor({ state: 'detached' });
}

test('two wheels dropped together are ordered by version, and one click swaps them', async ({ tare }) => {
  await tare.drop(...wheels().toReversed());
  await expect(heading(tare.page)).toHaveText(/demo\s+1\.9.*→\s+1\.10/);
  await expect(tare.totals).toContainText('5 files');
  await showFolderTree(tare);
  await expect(tare.row('demo/core.py')).toContainText('+2 −2');
  await expect(tare.row('demo/')).toContainText('+3 −3');
  await tare.page.getByRole('button', { name: 'Swap Old and New' }).click();
  await expect(heading(tare.page)).toHaveText(/demo\s+1\.10.*→\s+1\.9/);
});

test("Monaco draws the engine's diff, and keys walk through it", async ({ tare }) => {
  const { page } = tare;
  await tare.drop(...wheels());
  await showFile(tare, 'demo/core.py');
  await tare.drawn('demo/core.py');
  const [left, right] = [page.locator('.editor-host .editor.original'), page.locator('.editor-host .editor.modified')];
  await expect(left.locator('.view-lines').first()).toContainText('value_20 = old');
  await expect(right.locator('.line-insert')).toHaveCount(2);
  await expect(right.locator('.char-insert')).toHaveCount(2);
  await expect(right.getByText('43 hidden lines')).toBeVisible();

  await expect(right.locator('.active-line-number')).toHaveText('21');
  await page.keyboard.press('n');
  await expect(right.locator('.active-line-number')).toHaveText('71');
  await page.keyboard.press('n');
  await tare.drawn('demo/indent.py');
  await expect(right.locator('.line-insert')).toHaveCount(1);
  await page.keyboard.press('s');
  await expect(page.locator('.editor-host .monaco-diff-editor')).not.toHaveClass(/side-by-side/);
  await page.keyboard.press('k');
  await tare.drawn('demo/core.py');
});

test('the tree filters, folds and shows unchanged files', async ({ tare }) => {
  await tare.drop(...wheels());
  await showFolderTree(tare);
  await tare.row('demo/').click();
  await expect(tare.row('demo/core.py')).toBeHidden();
  await tare.page.keyboard.press('ArrowRight');
  await tare.menu('toggleUnchanged');
  await expect(tare.row('demo/same.py')).toBeVisible();
  await tare.page.keyboard.press('/');
  await tare.page.keyboard.type('SAME');
  await expect(tare.page.getByRole('treeitem')).toHaveCount(2);
  await tare.menu('toggleGroupByRole');
  await expect(tare.page.getByRole('treeitem')).toHaveText([/Unchanged/, /demo/, /same\.py/]);
});

test('what Monaco cannot show is said in words', async ({ tare }) => {
  const cases = {
    'crlf.txt': ['a\n', 'a\r\n', 'Line endings changed from LF to CRLF'],
    'bom.txt': ['a\n', '\ufeffa\n', 'byte-order mark was added'],
    'end.txt': ['a\n', 'a', 'newline at the end of the file was removed'],
    'cr.txt': ['a b\n', 'a\rb\n', 'carriage return without a line feed'],
    run: ['a', { content: 'a', executable: true }, 'now executable'],
    link: ['a', { symlink: 'a' }, 'now a symbolic link'],
    'data.bin': ['\0a', '\0b', 'SHA-256'],
  };
  const side = (index) =>
    npmPackage(
      'demo',
      `1.0.${index}`,
      Object.fromEntries(Object.entries(cases).map(([path, each]) => [path, each[index]])),
    );
  await tare.drop(side(0));
  await expect(tare.page.getByText('Now drop the new version')).toBeVisible();
  await tare.drop(side(1));
  for (const [path, [, , statement]] of Object.entries(cases)) {
    await showFile(tare, path);
    await expect(tare.page.getByRole('region', { name: 'Selected file' })).toContainText(statement);
  }
});

test('bad input gets a message, and the window stays usable', async ({ tare }) => {
  const [before, after] = wheels();
  const alert = tare.page.getByRole('alert');
  await tare.drop(before, after, saved('third.whl', ''));
  await expect(alert).toContainText(/two files at a time, but got 3: .*third\.whl/);
  await tare.drop(before, saved('error page.whl', '<html>'));
  await expect(alert).toContainText('error page.whl: it is an HTML');
  await tare.drop(before, before);
  await expect(tare.page.getByText('The two sides are identical')).toBeVisible();
});

test('the command line and File > Open start comparisons', async ({ launch }) => {
  const [before, after] = wheels();
  const tare = await launch({ args: [after, before] });
  await expect(heading(tare.page)).toHaveText(/1\.10.*→\s+1\.9/);

  const second = spawn(NODE, [CLI, npmPackage('other', '1.0.0'), npmPackage('other', '2.0.0')], {
    env: { ...process.env, TARE_HOME: tare.home },
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect(heading(tare.page)).toContainText('other');

  // The system's dialog cannot be driven, so its answer is given.
  await tare.app.evaluate(
    ({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ filePaths })),
    [before, after],
  );
  await tare.menu('open');
  await expect(heading(tare.page)).toHaveText(/1\.9.*→\s+1\.10/);
});

test('the size of the window and the theme are remembered', async ({ launch }) => {
  const first = await launch();
  await first.resize(1000, 640);
  await first.menu('themeDark');
  await expect(first.page.locator('body')).toHaveCSS('background-color', 'rgb(22, 24, 29)');
  await first.app.close();
  const { page } = await launch({ home: first.home });
  expect(await page.evaluate(() => [innerWidth, matchMedia('(prefers-color-scheme: dark)').matches])).toEqual([
    1000,
    true,
  ]);
});

for (const [place, x] of Object.entries({ middle: 500, edge: 2 })) {
  for (const moment of ['during the drag', 'just before the drop']) {
    test(`a drop at the ${place} arrives when the page changes under the pointer ${moment}`, async ({ tare }) => {
      const data = { items: [], files: wheels(), dragOperationsMask: 1 };
      const drag = (type) => tare.protocol.send('Input.dispatchDragEvent', { type, x, y: 300, data });
      const cover = await tare.page.evaluateHandle(() => {
        const element = document.body.appendChild(document.createElement('div'));
        element.style.cssText = 'position: fixed; inset: 0';
        return element;
      });
      await drag('dragEnter');
      await drag('dragOver');
      // A drop begins with one more dragover.
      await cover.evaluate(
        (element, isLate) => (isLate ? addEventListener('dragover', () => element.remove(), true) : element.remove()),
        moment === 'just before the drop',
      );
      await drag('drop');
      await expect(heading(tare.page)).toContainText('1.9 → 1.10');
      expect(await cover.evaluate((element) => element.isConnected)).toBe(false);
    });
  }
}

test('a waiting file does not outlive Back, and no dialog hides a drop', async ({ tare }) => {
  const { page } = tare;
  const [before, after] = wheels();
  await tare.menu('settings');
  await page.getByRole('dialog').waitFor();
  await tare.drop(before, after);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await tare.totals.waitFor();

  await tare.drop(npmPackage('first', '1.0.0'));
  await expect(page.getByText('This is first 1.0.0')).toBeVisible();
  await tare.menu('back');
  await tare.totals.waitFor();
  await tare.drop(npmPackage('second', '1.0.0'));
  await expect(page.getByText('This is second 1.0.0')).toBeVisible();
});

test('a lone text file waits only if it is a lockfile, and the damaged one of two namesakes is named', async ({
  tare,
}) => {
  const { page } = tare;
  for (const [name, text] of Object.entries({ 'notes.txt': 'Remember to buy milk.\n', 'a.js': 'run(1);\n' })) {
    await tare.drop(saved(name, text));
    await expect(page.getByRole('alert')).toContainText(`${name}: it is not a lockfile`);
    await expect(page.locator('.slot.filled')).toHaveCount(0);
  }
  await tare.drop(saved('requirements.txt', 'demo==1.0\n'));
  await expect(page.getByText('Now drop the new lockfile')).toBeVisible();

  const bytes = readFileSync(npmPackage('demo', '1.0.0'));
  const folder = folderOf({ 'good/dist/demo.tgz': bytes, 'bad/dist/demo.tgz': bytes.subarray(0, 60) });
  await tare.drop(...['good', 'bad'].map((name) => join(folder, name, 'dist/demo.tgz')));
  await expect(page.getByRole('alert')).toContainText('bad/…/demo.tgz: ');
});
