import { npmPackage } from '../fixtures/archives';
import { eventfulReleases } from '../fixtures/eventful';
import { demoRegistry } from '../fixtures/published';
import { stopServers } from '../fixtures/registry-server';
import { expect, test } from './harness';

test.afterEach(stopServers);

test('a finding and an API change lead to their lines, and a dependency to its own comparison', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  const tare = await launch({ home, env: registry.env });
  const { page } = tare;
  const row = (list, text) => page.getByRole('list', { name: list }).getByRole('listitem').filter({ hasText: text });
  const caretLine = (editor) => page.locator(`.editor.${editor} .active-line-number`);
  await tare.drop(...eventfulReleases());

  await row('Findings', 'postinstall').first().click();
  await tare.drawn('package.json');
  await expect(caretLine('modified')).toHaveText('9');

  await tare.menu('viewOverview');
  await row('API changes', 'dropped').click();
  await tare.drawn('index.d.ts');
  await expect(caretLine('original')).toHaveText('42');

  await tare.menu('viewOverview');
  await page.getByText('300 additions').click();
  await page.getByRole('button', { name: 'Show 200 more of 280' }).click();
  await page.getByRole('button', { name: 'Show 80 more' }).click();
  await expect(row('API additions', 'added')).toHaveCount(300);
  await page.getByRole('button', { name: 'Compare demo' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/demo\s+1\.0\.0\s+→\s+1\.1\.0/);
  await expect(tare.row('a.js')).toBeVisible();
});

test('the home screen has the palette and the sheet of shortcuts', async ({ tare }) => {
  const { page } = tare;
  await tare.menu('palette');
  await page.getByRole('dialog', { name: 'Run a command' }).waitFor();
  await page.keyboard.type('shortcuts');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
});

test('a finding counts once, gives its advice, and leads to each of its places', async ({ tare }) => {
  const { page } = tare;
  const start = "require('child_process').exec('echo');\n";
  const after = { 'a.js': `require('./b');\n${start}`, 'b.js': `\n\n${start}` };
  await tare.drop(npmPackage('demo', '1.0.0', { 'a.js': '' }), npmPackage('demo', '1.0.1', after));

  const findings = page.getByRole('list', { name: 'Findings', exact: true });
  await expect(findings).toContainText('check which one it is');
  await expect(page.getByRole('tab', { name: 'Overview' })).toHaveText(/^Overview\D*1\D*$/);
  await findings.getByText('1 more place').click();
  await findings.getByRole('button', { name: 'b.js:3' }).click();
  await tare.drawn('b.js');
  await expect(page.locator('.active-line-number').last()).toHaveText('3');
});
