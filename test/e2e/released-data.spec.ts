// A data folder that release 63d0f93 wrote in its window. Never write it again: add a folder for a later release.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../fixtures/scratch';
import { expect, test } from './harness';

test('the comparisons, queue, marks, notes, verdicts and settings of release 63d0f93 open whole', async ({
  launch,
}) => {
  const home = scratchFolder();
  cpSync(join(import.meta.dirname, '../fixtures/store-63d0f93'), home, { recursive: true });
  const tare = await launch({ home });
  const { page } = tare;
  const entries = page.getByRole('region', { name: 'History' }).getByRole('listitem');
  const reopen = (index) => entries.nth(index).getByRole('button').first().click();
  await expect(entries).toHaveText([/demo.*1\.0\.0.*1\.1\.0/, /f3tH2B0.*fLUiTPV/, /before\.json.*after\.json/]);
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);

  await reopen(0);
  await expect(page.getByRole('tab', { name: 'All changes' })).toHaveAttribute('aria-selected', 'true');
  await expect(tare.row('b.js')).toHaveAttribute('aria-selected', 'true');
  for (const path of ['a.js', 'r.js', 's.js', 't.js']) await expect(tare.row(path).getByLabel('viewed')).toBeVisible();
  await expect(tare.row('b.js').getByLabel('viewed')).toHaveCount(0);
  await expect(page.locator('[data-file="b.js"] .note-card')).toContainText('Where does this go?');
  await page.getByRole('button', { name: 'Rejected' }).click();
  await expect(page.getByLabel('Reason')).toHaveValue('It sends the token.');
  await page.keyboard.press('Escape');
  await tare.menu('viewOverview');
  await page.keyboard.press('Shift+F');
  await expect(page.getByRole('article', { name: '3 times in 3 files' }).getByRole('checkbox')).toBeChecked();

  await tare.menu('close');
  await reopen(1);
  await tare.menu('viewChanges');
  await expect(page.locator('[data-file="a.txt"] .line-text')).toHaveText(['one', 'two']);

  await tare.menu('close');
  await reopen(2);
  const rows = page.getByRole('listbox', { name: 'Upgrades' }).getByRole('option');
  await expect(rows).toHaveCount(5);
  await expect(rows.filter({ hasText: 'hooked' }).getByRole('img', { name: 'rejected' })).toBeVisible();
  await expect(rows.filter({ hasText: 'typed' }).getByRole('img', { name: 'approved' })).toBeVisible();
  await rows.filter({ hasText: 'hooked' }).dblclick();
  await tare.menu('viewOverview');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('postinstall');
});
