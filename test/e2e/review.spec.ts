import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage } from '../fixtures/archives';
import { gitApply, treeOf } from '../fixtures/git';
import { folderOf, scratchFolder } from '../fixtures/scratch';
import { expect, test } from './harness';

const release = (version, b = 'start();\nsend(token);\nend();\n') =>
  npmPackage('demo', version, { 'a.js': 'first(2);\n', 'b.js': b, 'c.js': `third('${version}');\n` });
const first = () =>
  npmPackage('demo', '1.0.0', { 'a.js': 'first(1);\n', 'b.js': 'start();\nend();\n', 'c.js': 'third();\n' });
const progress = (page) => page.getByRole('status', { name: 'Files viewed' });

async function typeIn(page, name, text) {
  await expect(page.getByRole('dialog').getByLabel(name, { exact: true })).toBeFocused();
  await page.keyboard.type(text);
}

test('a release is reviewed by keyboard alone, and the review is there after a restart', async ({ launch }) => {
  const args = [first(), release('1.1.0')];
  const tare = await launch({ args });
  const { page } = tare;
  const press = (key) => page.keyboard.press(key);
  const region = page.getByRole('region', { name: 'All changes' });
  await expect(progress(page)).toHaveText('0/3 viewed, 1 folded');

  await press('ControlOrMeta+k');
  await typeIn(page, 'Run a command', 'all changes\n');
  await expect(region).toBeFocused();
  await press('j');
  await press('v');
  await expect(page.locator('.page-row.cursor')).toContainText('send(token);');
  await press('c');
  await typeIn(page, 'Note', 'Where does this go?');
  await press('ControlOrMeta+Enter');
  await expect(region).toBeFocused();
  await press('v');

  await press('t');
  await typeIn(page, 'Go to file', 'pkgjson\n');
  await expect(tare.row('package.json')).toHaveAttribute('aria-selected', 'true');
  await expect(region).toBeFocused();
  await press('o');
  await tare.drawn('package.json');
  await press('c');
  await typeIn(page, 'Note', 'Only a minor bump');
  await press('Escape');
  await expect(page.locator('.inline-note')).toHaveText(/Only.a.minor.bump/);

  await press('r');
  await typeIn(page, 'Reason', 'It sends the token.');
  for (const key of ['Tab', 'Tab', 'Enter']) await press(key);
  await expect(page.getByRole('button', { name: 'Rejected' })).toBeVisible();
  await tare.app.close();

  const again = await launch({ args, home: tare.home });
  await expect(progress(again.page)).toHaveText('2/3 viewed, 1 folded');
  await expect(again.page.getByRole('tab', { name: 'All changes' })).toHaveAttribute('aria-selected', 'true');
  await expect(again.page.locator('[data-file="b.js"]').getByRole('checkbox')).toBeChecked();
  await again.page.keyboard.press('r');
  await expect(again.page.getByLabel('Reason')).toHaveValue('It sends the token.');
  await expect(again.page.getByRole('dialog')).toContainText('You rejected this');
  await again.page.getByRole('button', { name: /b\.js.*new line 2.*Where does this go/ }).click();
  await expect(again.page.locator('[data-file="b.js"] .note-card')).toContainText('Where does this go?');
  await expect(again.page.locator('[data-file="package.json"] .note-card')).toContainText('Only a minor bump');

  // The same change to a.js is ticked in another comparison. A different change to b.js is not.
  await again.drop(first(), release('1.2.0', 'start();\nsend(more);\nend();\n'));
  await expect(progress(again.page)).toHaveText('1/3 viewed, 1 folded');
  await expect(again.row('a.js').getByLabel('viewed')).toBeVisible();
  await expect(again.page.getByRole('button', { name: 'Verdict…' })).toBeVisible();
});

test('every export from the window carries the notes and the verdict', async ({ tare }) => {
  const { page } = tare;
  const [before, after] = [folderOf({ 'a.js': 'one();\n' }), folderOf({ 'a.js': 'two();\n', 'b.bin': '\0\x01' })];
  await tare.drop(before);
  await tare.drop(after);
  await tare.menu('viewFile');
  await tare.drawn('a.js');
  await page.keyboard.press('c');
  await typeIn(page, 'Note', 'Renamed call\ndiff --git a/x b/x');
  await page.getByRole('button', { name: 'Done' }).click();
  await tare.menu('giveVerdict');
  await page.getByRole('button', { name: 'Approve' }).click();

  const saved = {};
  for (const format of ['Markdown', 'Html', 'Json', 'Patch']) {
    const path = join(scratchFolder(), format);
    // The system's save dialog cannot be driven.
    await tare.app.evaluate(
      ({ dialog }, filePath) => (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
      path,
    );
    await tare.menu(`export${format}`);
    await expect(page.getByText(`Saved ${format}.`)).toBeVisible();
    saved[format] = readFileSync(path, 'utf8');
    expect(saved[format]).toMatch(/approved[^]*Renamed call/i);
  }
  expect(JSON.parse(saved.Json).review.notes).toMatchObject([{ path: 'a.js', side: 'new', line: 1 }]);
  gitApply(before, saved.Patch);
  expect(treeOf(before)).toEqual(treeOf(after));

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Copy Markdown Summary' }).click();
  await expect.poll(() => tare.app.evaluate(({ clipboard }) => clipboard.readText())).toBe(saved.Markdown);
});
