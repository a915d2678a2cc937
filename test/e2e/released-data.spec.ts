// Data folders that releases wrote in their windows. Never write one again: add a folder for a later release.
import { cpSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execFileSync } from 'node:child_process';
import { RELEASED, releasedProject } from '../fixtures/released-project';
import { scratchFolder } from '../fixtures/scratch';
import { expect, test } from './harness';
import { rows as rowsOf } from './queue-parts';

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
  const rows = rowsOf(tare);
  await expect(rows).toHaveCount(5);
  await expect(rows.filter({ hasText: 'hooked' }).getByRole('img', { name: 'rejected' })).toBeVisible();
  await expect(rows.filter({ hasText: 'typed' }).getByRole('img', { name: 'approved' })).toBeVisible();
  await rows.filter({ hasText: 'hooked' }).dblclick();
  await tare.menu('viewOverview');
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('postinstall');
});

/** The data folder names the project by the path that it had then. */
function homeWithProjectAt(folder) {
  const home = scratchFolder();
  cpSync(RELEASED, home, { recursive: true });
  const settings = join(home, 'settings.json');
  writeFileSync(settings, readFileSync(settings, 'utf8').replace('/srv/shop', folder));
  const script = `new (require('node:sqlite').DatabaseSync)(process.argv[1])
    .prepare("UPDATE history SET queue = replace(queue, '/srv/shop', ?)").run(process.argv[2])`;
  execFileSync(process.env.TARE_TEST_ELECTRON, ['--no-warnings', '-e', script, join(home, 'history.db'), folder], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  return home;
}

test("the comparisons, project's queue, review file and settings of release 9cbfb2c open whole", async ({ launch }) => {
  const folder = realpathSync(releasedProject());
  const tare = await launch({ home: homeWithProjectAt(folder) });
  const { page } = tare;
  const entries = page.getByRole('region', { name: 'History' }).getByRole('listitem');
  const reopen = (text) => entries.filter({ hasText: text }).getByRole('button').first().click();
  await expect(entries).toHaveText([/plain.*1\.0\.0.*1\.1\.0/, /shop.*main/, /typed.*2\.0\.0/, /demo.*1\.1\.0/]);
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);

  await reopen('demo');
  await expect(tare.row('a.js').getByLabel('viewed')).toBeVisible();
  await expect(tare.row('b.js').getByLabel('viewed')).toHaveCount(0);
  await page.getByRole('button', { name: 'Rejected' }).click();
  await expect(page.getByLabel('Reason')).toHaveValue('It sends the token.');
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('Where does this go?');
  await page.keyboard.press('Escape');

  await tare.menu('close');
  await reopen('typed');
  await page.getByRole('button', { name: 'Verdict…' }).click();
  await expect(page.getByLabel('Reason')).toHaveValue('Still reading.');
  await page.keyboard.press('Escape');

  await tare.menu('close');
  await reopen('shop');
  await expect(page.getByText('Verdicts go into tare-reviews.toml')).toBeVisible();
  const expectRows = async (expected) => {
    for (const [name, text] of Object.entries(expected)) {
      await rowsOf(tare).filter({ hasText: name }).last().click();
      await expect(page.getByRole('region', { name: 'Selected upgrade' })).toContainText(text);
    }
  };
  const uncompared = {
    forked: /approved by (?:ada|you).*Our own fork/,
    packed: /rejected by (?:ada|you).*Unknown host/,
  };
  await expectRows({
    ...uncompared,
    hooked: /approved by (?:ada|you).*The hook only prints/,
    plain: /approved by (?:ada|you).*A renamed call/,
    fresh: /rejected by second.*Not needed/,
  });
  // Listed afresh, these rows are still the ones that the file and the database speak of.
  await page.keyboard.press('F5');
  await expect(rowsOf(tare).filter({ hasText: 'failed' }).first()).toBeVisible();
  await expectRows(uncompared);
  expect(readFileSync(join(folder, 'tare-reviews.toml'))).toEqual(
    readFileSync(join(RELEASED, 'project/tare-reviews.toml')),
  );
});
