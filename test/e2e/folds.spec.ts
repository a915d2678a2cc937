import { npmPackage } from '../fixtures/archives';
import { expect, test } from './harness';

const side = (version, call, note, extra) =>
  npmPackage('demo', version, {
    ...Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`${name}.js`, `start();\n${call}(${name});\n`])),
    'd.js': `start();\n${call}(d);\nend();\n${extra}`,
    'notes.js': `/*\n * ${note} one\n * ${note} two\n */\nrun();\n`,
  });

async function open(tare) {
  await tare.drop(side('1.0.0', 'load', 'Old', ''), side('1.0.1', 'fetchAll', 'New', 'planted();\n'));
  await expect(tare.page.getByRole('status', { name: 'Lines to read' })).toHaveText(
    '15 changed lines: 3 to read, 6 repeated, 4 comments, 2 own version',
  );
}

test('the Overview shows what is to read, reaches every folded line, and ticks a group', async ({ tare }) => {
  const { page } = tare;
  await open(tare);
  const lines = page.locator('.excerpt-line');
  await expect(lines.filter({ hasText: 'planted();' })).toBeVisible();
  await expect(lines.filter({ hasText: 'New one' })).toHaveCount(0);

  await page.keyboard.press('Shift+F');
  const group = page.getByRole('article', { name: '4 times in 4 files' });
  await expect(group.locator('.rule code')).toHaveText(['load', 'fetchAll']);
  await group.getByRole('checkbox').check();
  for (const name of ['a', 'b', 'c'])
    await expect(tare.row(`${name}.js`).getByRole('img', { name: 'viewed' })).toBeVisible();
  await expect(tare.row('d.js').getByRole('img', { name: 'viewed' })).toHaveCount(0);

  await group.getByRole('button', { name: '4 times in 4 files' }).click();
  await page.getByRole('button', { name: 'c.js:2' }).click();
  await tare.drawn('c.js');
  await expect(page.locator('.editor-host .editor.modified .folded-text').first()).toBeVisible();

  await tare.menu('viewOverview');
  await page.getByRole('button', { name: '4 comments' }).click();
  await expect(lines.filter({ hasText: 'New one' })).toBeVisible();
});

test('the page collapses folds, the tree hides folded files, and one key turns it all off', async ({ tare }) => {
  const { page } = tare;
  await open(tare);
  await tare.menu('viewChanges');
  await tare.row('notes.js').click();
  const notes = page.locator('[data-file="notes.js"]');
  await expect(notes).toContainText('4 folded lines: comments');
  await expect(notes).not.toContainText('New one');
  await notes.getByRole('button', { name: '4 folded lines: comments' }).click();
  await expect(notes.locator('.folded')).toHaveCount(4);

  const files = page.locator('[role=treeitem]:not([aria-expanded])');
  await page.keyboard.press('h');
  await expect(files).toHaveCount(2);
  await expect(page.getByRole('button', { name: 'Show 4 fully folded files' })).toBeVisible();

  await page.keyboard.press('f');
  await expect(files).toHaveCount(6);
  await expect(page.locator('.fold-row, .folded')).toHaveCount(0);
});

test('the Overview draws only a few of 100,000 lines to read, and reaches the last', async ({ tare }) => {
  const text = Array.from({ length: 100_000 }, (_, line) => `row ${line + 1}\n`).join('');
  await tare.drop(npmPackage('demo', '1.0.0'), npmPackage('demo', '1.0.1', { 'rows.txt': text }));
  const lines = tare.page.locator('.excerpt-line');
  await expect(lines.first()).toContainText('row 1', { timeout: 30_000 });
  await expect(async () => {
    await tare.page.locator('.overview').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
    await expect(lines.last()).toContainText('row 100000', { timeout: 1000 });
  }).toPass();
  expect(await lines.count()).toBeLessThan(1000);
});
