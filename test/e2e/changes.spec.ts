import { npmPackage, wheel } from '../fixtures/archives';
import { expect, test } from './harness';

const numbered = (count, line) => Array.from({ length: count }, (_, i) => `${line(i + 1)}\n`).join('');
const documented = (word) =>
  `class Thing:\n    """\n${numbered(300, (n) => (n === 200 ? `    return if ${word} else` : `    prose ${n}`))}    """\n    return ${word}\n`;

/** With folding off, so that every changed line is drawn. */
async function openPage(tare, ...paths) {
  await tare.drop(...paths);
  await tare.totals.waitFor();
  await tare.menu('viewChanges');
  const page = tare.page.getByRole('region', { name: 'All changes' });
  await expect(page).toBeFocused();
  await tare.page.keyboard.press('f');
  return { page, file: (path) => page.locator(`[data-file=${JSON.stringify(path)}]`) };
}

test('the page lists the files, and draws hunks with labels, colours and changed words', async ({ tare }) => {
  const { keyboard } = tare.page;
  const { page, file } = await openPage(
    tare,
    wheel('demo', '1.0', { 'demo/core.py': documented('old'), 'demo/gone.py': 'a = 1\n' }),
    wheel('demo', '1.1', { 'demo/core.py': documented('new'), 'demo/new.py': 'import os\n' }),
  );
  await expect(page.getByRole('heading', { name: 'Files changed (6)' })).toBeVisible();
  await expect(page.locator('.page-entry')).toHaveCount(0);
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await expect(page.locator('.page-entry').filter({ hasText: 'METADATA' })).toContainText(
    '{demo-1.0.dist-info → demo-1.1.dist-info}/METADATA+1 −1',
  );
  await page.getByRole('button', { name: 'Hide' }).click();
  await expect(page.locator('.page-entry')).toHaveCount(0);

  await tare.row('demo/core.py').click();
  const core = file('demo/core.py');
  await expect(core.locator('.section-header')).toContainText('CHANGED+2 −2');
  await expect(file('demo/gone.py')).toContainText('REMOVED');
  await expect(file('demo/new.py')).toContainText('ADDED');
  await expect(file('demo-1.1.dist-info/WHEEL')).toContainText('RENAMED');
  await expect(core.locator('.page-gap')).toHaveText(['@@ -199,7 +199,7 @@ Thing', '@@ -301,4 +301,4 @@ Thing']);
  await expect(core.locator('.added mark')).toHaveText(['new', 'new']);
  // 200 lines into a docstring, keywords are prose.
  await expect(core.locator('.added .string').first()).toHaveText('    return if ');
  await expect(core.locator('.added .keyword')).toHaveText(['return']);

  await core.getByRole('button', { name: 'Show the previous 20 lines' }).first().click();
  await expect(core.locator('.page-gap').first()).toHaveText('@@ -179,27 +179,27 @@ Thing');
  await tare.row('demo/core.py').click();
  await keyboard.press('n');
  await keyboard.press('o');
  await tare.drawn('demo/core.py');
  await expect(tare.page.locator('.editor-host .editor.modified .active-line-number')).toHaveText('304');
});

test('copying takes the code alone, and ignored whitespace is said to be', async ({ tare }) => {
  const { keyboard, mouse } = tare.page;
  const { file } = await openPage(
    tare,
    npmPackage('demo', '1.0.0', { 'a.js': 'one();\ntwo();\n\nend();\n', 'b.js': 'if (a)\nb();\n' }),
    npmPackage('demo', '1.0.1', { 'a.js': 'one();\nt\u200bwo(2);\n\nend();\n', 'b.js': 'if (a)\n  b();\n' }),
  );
  await expect(file('a.js').locator('.unseen')).toHaveAttribute('data-label', 'U+200B');
  const lines = file('a.js').locator('[data-side=new] .line-text');
  const [first, last] = [await lines.first().boundingBox(), await lines.last().boundingBox()];
  await mouse.move(first.x + 1, first.y + 10);
  await mouse.down();
  await mouse.move(last.x + 200, last.y + 10, { steps: 3 });
  await mouse.up();
  await keyboard.press('ControlOrMeta+c');
  await expect
    .poll(() => tare.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('one();\nt\u200bwo(2);\n\nend();');

  await expect(file('b.js').locator('.page-line .added')).toHaveCount(1);
  await keyboard.press('i');
  await expect(file('b.js')).toContainText('Whitespace is ignored, which hides 2 changed lines.');
  await expect(file('b.js').locator('.page-line .added')).toHaveCount(0);
});

test('a long page scrolls without a jump, in step with the tree, with few rows in the document', async ({ tare }) => {
  const files = (word) =>
    Object.fromEntries(
      Array.from({ length: 400 }, (_, i) => [
        `f${1000 + i}.txt`,
        numbered(30, (n) => `${word} ${i} ${'long '.repeat(n * 2)}`),
      ]),
    );
  const { page, file } = await openPage(
    tare,
    npmPackage('demo', '1.0.0', files('old')),
    npmPackage('demo', '1.0.1', files('new')),
  );
  await tare.page.keyboard.press('w');
  await tare.page.keyboard.press('End');
  await expect(file('package.json').getByText('1.0.1')).toBeInViewport();
  await expect(tare.row('package.json')).toHaveAttribute('aria-selected', 'true');

  // Upwards, where rows of unknown height arrive above the ones in sight.
  for (let step = 0; step < 25; step++) {
    await expect(page.locator('.page-loading')).toHaveCount(0);
    const moved = await page.evaluate(async (scroller) => {
      const row = [...scroller.querySelectorAll('.page-line')].find((each) => each.getBoundingClientRect().top > 150);
      const before = row.getBoundingClientRect().top;
      scroller.scrollTop -= 400;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return row.getBoundingClientRect().top - before;
    });
    expect(Math.abs(moved - 400)).toBeLessThan(2);
  }
  await expect(tare.page.locator('[role=treeitem][aria-selected=true]')).toContainText(/f139\d\.txt/);
  expect(await page.locator('.page-row').count()).toBeLessThan(250);

  await tare.page.keyboard.press('Home');
  await page.getByRole('button', { name: 'Show', exact: true }).click();
  await page.getByRole('button', { name: 'f1007.txt' }).click();
  await expect(file('f1007.txt').getByRole('heading')).toBeInViewport();
  await expect(tare.row('f1007.txt')).toHaveAttribute('aria-selected', 'true');
});
