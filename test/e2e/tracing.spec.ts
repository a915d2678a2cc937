import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { npmPackage, sdist, wheel } from '../fixtures/archives';
import { repositoryOf, serveRepository } from '../fixtures/git-repository';
import { needs } from '../fixtures/oracles';
import { notePlace } from '../fixtures/reading';
import { nextRequest, startRegistry, stopServers } from '../fixtures/registry-server';
import { backportRegistry, historyRegistry } from '../fixtures/release-history';
import { scratchFolder } from '../fixtures/scratch';
import { expect, test } from './harness';

test.afterEach(stopServers);

const button = (within, name) => within.getByRole('button', { name });
const violations = async (page, part) =>
  (await new AxeBuilder({ page }).include(part).setLegacyMode().analyze()).violations.map(({ id }) => id);

test('the releases between two versions: which one brought a change, and each step', async ({ launch }) => {
  const { registry, downloads } = await historyRegistry();
  const tare = await launch({ env: registry.env, args: ['npm:demo@1.0.0', '@1.15.0'] });
  const { page } = tare;
  const [dialog, heading] = [page.getByRole('dialog'), page.getByRole('heading', { level: 1 })];
  const steps = dialog.getByRole('listitem');
  await tare.menu('viewOverview');

  await button(page, 'Which release changed what?').click();
  await expect(steps).toHaveCount(15);
  expect(downloads()).toHaveLength(2);
  const held = nextRequest(registry);
  await button(dialog, /^Download 14 releases, about/).click();
  const response = await held;
  const dropped = new Promise((resolve) => response.on('close', resolve));
  await button(dialog, 'Cancel').click();
  await dropped;
  await button(dialog, 'Close').click();

  await button(page.getByRole('list', { name: 'Findings' }), 'Which release?').click();
  await expect(dialog).toContainText('1.11.0 brought it.');
  await page.keyboard.press('Escape');
  await button(page.getByRole('list', { name: 'API changes' }), 'Which release?')
    .first()
    .click();
  await button(dialog, 'Compare 1.8.0 → 1.9.0').click();
  await expect(heading).toHaveText(/1\.8\.0\s+→\s+1\.9\.0/);
  await tare.drawn('index.js');
  expect(await notePlace(tare)).toBe('index.js old line 15');
  await tare.menu('back');
  await tare.menu('back');
  await expect(heading).toHaveText(/1\.0\.0\s+→\s+1\.15\.0/);
  await page.getByRole('tab', { name: 'All changes' }).waitFor();

  await tare.menu('viewChanges');
  await button(page.locator('[data-file="index.js"]'), 'Which release?').last().click();
  await expect(dialog).toContainText('1.13.0 brought it.');
  await button(dialog, 'Look at every release').click();
  await expect(button(dialog, 'Close')).toBeVisible();
  await expect(dialog).not.toContainText('not fetched');
  await page.keyboard.press('Escape');

  await tare.menu('showTimeline');
  await expect(steps.nth(8)).toHaveText(/1\.9\.0.*releaser.*1 running.*1 breaking/);
  await expect(steps.nth(10)).toContainText('1 finding');
  expect(await violations(page, '.dialog')).toEqual([]);
  await dialog.getByRole('checkbox', { name: 'Include prereleases' }).check();
  await expect(steps).toHaveCount(16);
  for (const version of ['1.3.0', '1.6.0'])
    await dialog.getByRole('checkbox', { name: `End a span at ${version}` }).check();
  await button(dialog, 'Compare 1.2.0 → 1.6.0').click();
  await expect(heading).toHaveText(/1\.2\.0\s+→\s+1\.6\.0/);
  await tare.menu('back');
  await expect(heading).toHaveText(/1\.0\.0\s+→\s+1\.15\.0/);
});

test('a backport stands apart, and a step opens at the change that was asked about', async ({ launch }) => {
  const tare = await launch({ env: (await backportRegistry()).env, args: ['npm:demo@1.0.0', '@2.2.0'] });
  const { page } = tare;
  await tare.menu('viewChanges');
  await button(page.locator('[data-file="index.js"]'), 'Which release?').last().click();
  await expect(page.getByRole('list', { name: 'Releases' }).locator('strong')).toHaveText(['2.1.0 brought it.']);
  await expect(page.getByRole('list', { name: 'Backports' }).locator('strong')).toHaveText(['1.2.0 brought it.']);
  await button(page, 'Compare 2.0.0 → 2.1.0').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/2\.0\.0\s+→\s+2\.1\.0/);
  await expect(page.locator('.page-row.cursor')).toContainText('guard();');
});

test('a row of the timeline opens the files that its figures count', async ({ launch }) => {
  const registry = await startRegistry();
  for (const version of ['1.0', '1.1', '1.2', '1.3'])
    for (const file of [wheel('demo', version), sdist('demo', version)]) registry.publish(file, 'demo', version);
  const tare = await launch({ env: registry.env, args: ['pypi:demo@1.0', '@1.3'] });
  const { page } = tare;
  const heading = page.getByRole('heading', { level: 1 });
  await tare.totals.waitFor();
  await button(page, 'New file').click();
  await page.getByRole('option', { name: 'sdist' }).click();
  await expect(page.getByText('The old side is now sdist.tar.gz, to match.')).toBeVisible();
  await button(page, 'Keep py3-none-any.whl').click();
  await expect(heading).toHaveText('demo 1.0 · py3-none-any.whl → 1.3 · sdist.tar.gz');

  await tare.menu('showTimeline');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^1\.2.*running/ })
    .click();
  await expect(heading).toHaveText('demo 1.1 · py3-none-any.whl → 1.2 · py3-none-any.whl');
});

test('a repository is fetched only when asked for, and what its commit lacks is marked', async ({ launch }) => {
  const repository = repositoryOf({});
  needs(test, 'openssl');
  const server = await serveRepository(repository.folder);
  const manifest = { repository: server.address };
  const text = `${JSON.stringify({ name: 'demo', version: '1.1.0', ...manifest }, null, 2)}\n`;
  repository.commit({ 'package.json': text, 'index.js': 'exports.a = 2;\n' }, 'v1.1.0');
  const tare = await launch({ env: server.env });
  const { page } = tare;
  const [dialog, section] = [page.getByRole('dialog'), page.getByRole('region', { name: 'Repository' })];
  await tare.drop(
    npmPackage('demo', '1.0.0', { 'index.js': 'exports.a = 1;\n' }, manifest),
    npmPackage('demo', '1.1.0', { 'index.js': 'exports.a = 2;\nplanted();\n' }, manifest),
  );

  await tare.menu('checkSource');
  await expect(dialog).toContainText(server.address);
  expect(server.requests).toEqual([]);
  await dialog.getByRole('textbox').fill('v9');
  await button(dialog, 'Fetch the commit').click();
  await expect(dialog).toContainText('it has no tag, branch or commit v9');
  await dialog.getByRole('textbox').clear();
  await button(dialog, 'Fetch the commit').click();
  await expect(section).toContainText(/1 file differs from commit.*1 changed running line is not in commit/);
  expect(await violations(page, '.insights')).toEqual([]);
  await tare.menu('viewChanges');
  await expect(page.locator('.page-line', { hasText: 'not in the commit' })).toHaveText([/planted/]);

  await server.stop();
  await tare.app.evaluate((electron, folder) => {
    electron.dialog.showOpenDialog = async () => ({ filePaths: [folder] });
  }, repository.folder);
  await tare.menu('checkSource');
  await button(dialog, 'Choose a clone…').click();
  await expect(section).toContainText(repository.folder);
  await button(section, 'Compare the commit with the package').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/commit \w{10}\s+→\s+1\.1\.0/);
  await expect(tare.totals).toHaveText(/1 file\s+\+1\s*−0/);
  await tare.menu('back');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/1\.0\.0\s+→\s+1\.1\.0/);
  await expect(section).toContainText('1 file differs from commit');
  await tare.menu('viewChanges');
  await expect(page.locator('.page-line', { hasText: 'not in the commit' })).toHaveText([/planted/]);

  await tare.menu('giveVerdict');
  await page.getByLabel('Reason').fill('Who planted it?');
  await page.keyboard.press('Escape');
  for (const format of ['Markdown', 'Html', 'Json', 'Patch']) {
    const filePath = join(scratchFolder(), format);
    await tare.app.evaluate((electron, answer) => (electron.dialog.showSaveDialog = async () => answer), { filePath });
    await tare.menu(`export${format}`);
    await page.getByText(`Saved ${format}.`).waitFor();
    const text = readFileSync(filePath, 'utf8');
    expect(text).toContain('Who planted it?');
    expect(text).toMatch(
      format === 'Json' ? /"uncommitted":\s*\[\s*\{/ : /1 file differs from commit[^]*not in the commit: index\.js: 2/,
    );
  }
});

test('a dropped side stays the bytes that were compared, whatever becomes of its path', async ({ tare }) => {
  const { page } = tare;
  const clean = { 'a.js': 'exports.a = 2;\n' };
  const [before, after] = [
    npmPackage('demo', '1.0.0', { 'a.js': 'exports.a = 1;\n' }),
    npmPackage('demo', '1.1.0', { 'a.js': `${clean['a.js']}planted();\n` }),
  ];
  const { folder } = repositoryOf(
    { ...clean, 'package.json': JSON.stringify({ name: 'demo', version: '1.1.0' }) },
    'v1.1.0',
  );
  await tare.drop(after, before);
  await expect(tare.totals).toContainText('+3');
  copyFileSync(npmPackage('demo', '1.1.0', clean), after);
  await tare.app.evaluate(({ dialog }, path) => (dialog.showOpenDialog = async () => ({ filePaths: [path] })), folder);
  await tare.menu('checkSource');
  await page.getByRole('dialog').getByRole('button', { name: /clone/ }).click();
  await expect(page.getByRole('region', { name: 'Repository' })).toContainText(/1 file differs.*a\.js/);
  await expect(page.getByText('The package matches')).toHaveCount(0);

  for (const path of [before, after]) rmSync(path);
  const heading = page.getByRole('heading', { level: 1 });
  await tare.menu('swap');
  await expect(heading).toHaveText(/1\.1\.0\s+→\s+1\.0\.0/);
  await expect(tare.totals).toContainText('+2');
  await tare.menu('close');
  await tare.menu('back');
  await expect(tare.totals).toContainText('+2');
});
