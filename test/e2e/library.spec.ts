import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage, wheel } from '../fixtures/archives';
import { CLI, NODE } from '../fixtures/cli';
import { crate } from '../fixtures/ecosystems';
import { demoRegistry, shelf } from '../fixtures/published';
import { stopServers } from '../fixtures/registry-server';
import { folderOf, saved } from '../fixtures/scratch';
import { expect, test } from './harness';

test.afterEach(stopServers);

const heading = ({ page }) => page.getByRole('heading', { level: 1 });
const button = ({ page }, name) => page.getByRole('button', { name });
const entries = ({ page }) => page.getByRole('region', { name: 'History' }).getByRole('listitem');
const reopen = (tare, text) => entries(tare).filter({ hasText: text }).getByRole('button').first().click();

async function showFile(tare, path, text) {
  await tare.menu('viewFile');
  await tare.row(path).click();
  await tare.drawn(path);
  await expect(tare.page.locator('.editor-host .editor.modified')).toContainText(text);
}

test('history opens with the registry stopped, the originals deleted and the cache cleared', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  const first = await launch({ home, env: registry.env });
  await first.find('demo');
  await first.page.getByRole('group', { name: 'Which package?' }).getByRole('button', { name: 'npm' }).click();
  await button(first, /^Compare$/).click();
  await expect(heading(first)).toHaveText(/demo\s+1\.0\.0\s+→\s+1\.1\.0/);
  await showFile(first, 'package.json', '1.1.0');
  await button(first, 'Sources').click();
  await expect(first.page.getByRole('dialog')).toContainText(/127\.0\.0\.1.*sha512:\w+, verified/);
  await first.page.keyboard.press('Escape');

  const manifest = JSON.stringify({ name: 'mine', version: '2.0.0' });
  const originals = [npmPackage('mine', '1.0.0'), folderOf({ 'package.json': manifest, 'z.js': 'from_a_folder\n' })];
  await first.drop(...originals);
  await expect(heading(first)).toContainText('mine');
  await expect(first.totals).toContainText('2 files');
  await first.app.close();
  await registry.stop();
  for (const path of originals) rmSync(path, { recursive: true });

  const second = await launch({ home, env: registry.env });
  await second.menu('settings');
  await button(second, 'Clear cache').click();
  await button(second, /^Close$/).click();
  await reopen(second, 'mine');
  await showFile(second, 'z.js', 'from_a_folder');
  await second.menu('close');
  await expect(entries(second)).toHaveText([/mine 1\.0\.0 → 2\.0\.0.*2 files/, /demo 1\.0\.0 → 1\.1\.0 \+2 −2/]);
  await reopen(second, 'demo');
  await second.menu('viewFile');
  await second.drawn('package.json');
  await button(second, 'New version').click();
  await expect(second.page.getByRole('option')).toHaveText([/1\.1\.0.*cached/, /1\.0\.0.*cached/]);
  await expect(second.page.getByRole('dialog')).toContainText('Offline, so these are the cached versions');
  await second.page.keyboard.press('Escape');

  await second.menu('close');
  await entries(second).last().getByRole('button', { name: 'Pin' }).click();
  await expect(entries(second)).toHaveText([/mine/, /demo/]);
  await entries(second).first().getByRole('button', { name: 'Delete' }).click();
  await expect(entries(second)).toHaveText([/demo/]);
  await button(second, 'Undo').click();
  await second.page.getByRole('searchbox').fill('MINE 2.0');
  await expect(entries(second)).toHaveText([/mine/]);
});

test('pickers search 5,000 versions, keys step through releases, and any file can be chosen', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  for (let minor = 2; minor < 5000; minor++)
    registry.files.push({
      name: 'demo',
      version: `0.${minor}`,
      file: `demo-0.${minor}.tar.gz`,
      bytes: '',
      yanked: minor === 77 || undefined,
    });
  registry.publish(wheel('demo', '1.2.0'), 'demo', '1.2.0');
  registry.publish(wheel('demo', '1.2.0', {}, { tag: 'cp312-cp312-win_amd64' }), 'demo', '1.2.0');
  const tare = await launch({ home, env: registry.env });
  const { page } = tare;
  await tare.find('Bump demo from 1.1.0 to 1.2.0 in /api');
  await expect(heading(tare)).toHaveText('demo 1.1.0 · py3-none-any.whl → 1.2.0 · py3-none-any.whl');
  await page.keyboard.press('[');
  await expect(heading(tare)).toHaveText(/1\.0\.0 · .* → 1\.1\.0 · /);

  await button(tare, 'New version').click();
  await expect(page.getByRole('option').first()).toContainText('1.2.0');
  expect(await page.getByRole('option').count()).toBeLessThan(50);
  await page.getByRole('combobox').fill('yanked');
  await expect(page.getByRole('option')).toHaveText([/0\.77 yanked/]);
  await page.getByRole('combobox').fill('1.2.0');
  await page.keyboard.press('Enter');
  await expect(heading(tare)).toHaveText(/1\.0\.0 · .* → 1\.2\.0 · /);

  await button(tare, 'New file').click();
  await page.getByRole('option', { name: 'win_amd64' }).click();
  await button(tare, '1 warning').click();
  await expect(page.getByRole('dialog')).toContainText('not of one kind');
});

test('neither a drop nor a link makes a request before the user agrees', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  const tare = await launch({ home, env: registry.env });
  await tare.drop(npmPackage('demo', '1.0.5'));
  await expect(tare.page.getByText('This is demo 1.0.5')).toBeVisible();
  expect(registry.requests).toEqual([]);
  await button(tare, 'Compare with the release before it on npm').click();
  await expect(heading(tare)).toHaveText('demo 1.0.0 → 1.0.5 · local');

  registry.requests.length = 0;
  const link = 'tare://compare?old=pypi:demo@1.0.0&new=@1.1.0';
  await once(spawn(NODE, [CLI, link], { env: { ...process.env, TARE_HOME: home } }), 'exit');
  await expect(tare.page.getByRole('dialog')).toContainText('demo 1.1.0 on pypi');
  expect(registry.requests).toEqual([]);
  await button(tare, 'Download and compare').click();
  await expect(tare.row('a.py')).toBeVisible();
});

test('Settings overrides a registry; Cancel leaves nothing; a damaged file is fetched again', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  const tare = await launch({ home });
  await tare.menu('settings');
  const npm = tare.page.getByRole('region', { name: 'npm registry' });
  await npm.getByRole('textbox').fill(registry.env.npm_config_registry);
  await npm.getByRole('button', { name: 'Use' }).click();
  await expect(npm.getByRole('listitem')).toHaveText(/\/npm\/\s+From Tare's settings/);
  await button(tare, /^Close$/).click();

  registry.intercept = ({ area, response }) =>
    area === 'files' && (response.writeHead(200, { 'content-length': 2048 }).write('abc'), true);
  await tare.find('npm:demo@1.1.0');
  await expect(tare.page.getByText('3 bytes of 2 KB')).toHaveCount(2);
  await button(tare, 'Cancel').click();
  await expect.poll(() => [...shelf(home, 'partial'), ...shelf(home, 'content')]).toEqual([]);

  registry.intercept = undefined;
  await tare.find('npm:demo@1.1.0');
  await expect(tare.totals).toBeVisible();
  await tare.menu('close');
  await expect(entries(tare)).toHaveCount(1);
  for (const path of shelf(home, 'content')) writeFileSync(path, 'damaged');
  // While neither archive can be had, only the stored result can show the tree.
  const stalled = [];
  registry.intercept = ({ area, response, bytes }) => area === 'files' && stalled.push(() => response.end(bytes));
  await reopen(tare, 'demo');
  await expect(tare.row('a.js')).toContainText('+1 −1');
  await expect.poll(() => stalled.length).toBe(1);
  registry.intercept = undefined;
  stalled[0]();
  await showFile(tare, 'a.js', '1.1.0');
});

test('history shows the verdict, and a package opens since the version approved last', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  for (const version of ['1.2.0', '1.3.0']) registry.publish(npmPackage('demo', version), 'demo', version);
  const tare = await launch({ home, env: registry.env, args: ['npm:demo@1.0.0', '@1.1.0'] });
  await button(tare, /^Verdict/).click();
  await button(tare, /^Approve/).click();
  await expect(button(tare, /^Approved/)).toBeVisible();
  await tare.menu('close');
  await expect(entries(tare)).toHaveText([/approved/]);
  await tare.find('npm:demo');
  await button(tare, 'Since 1.1.0, which you approved last').click();
  await expect(heading(tare)).toHaveText('demo 1.1.0 → 1.3.0');
  await expect(tare.totals).toBeVisible();

  registry.requests.length = 0;
  await tare.menu('toggleOffline');
  await tare.menu('close');
  await tare.find('demo');
  await expect(tare.page.getByRole('group', { name: 'Versions to compare' })).toContainText(
    /1\.1\.0.*1\.3\.0.*Offline/,
  );
  expect(registry.requests).toEqual([]);
});

test('a damaged history is set aside, and the user is told', async ({ launch }) => {
  const home = folderOf({ 'history.db': 'not a database, '.repeat(99) });
  const tare = await launch({ home });
  await expect(tare.page.getByRole('alert')).toContainText('history.db was damaged');
  const aside = readdirSync(home).find((name) => name.startsWith('history.db.damaged-'));
  expect(readFileSync(join(home, aside), 'utf8')).toBe('not a database, '.repeat(99));
  expect(existsSync(join(home, 'history.db'))).toBe(true);
});

test('a download that hangs says what it waits for, and Cancel keeps the typed text', async ({ launch }) => {
  const { registry, home } = await demoRegistry();
  const tare = await launch({ home, env: registry.env });
  const field = tare.page.getByRole('textbox', { name: 'Package' });
  registry.intercept = ({ area }) => area === 'files';
  await tare.find('npm:demo@1.1.0');
  await expect(tare.page.getByText('Waiting for the registry to send demo')).toBeVisible();
  await button(tare, 'Cancel').click();
  await expect(field).toHaveValue('npm:demo@1.1.0');

  registry.intercept = undefined;
  await field.press('Enter');
  await tare.totals.waitFor();
  await tare.menu('close');
  await expect(field).toHaveValue('');

  await tare.page.clock.install();
  await entries(tare).getByRole('button', { name: 'Delete' }).click();
  await button(tare, 'Undo').hover();
  await tare.page.clock.runFor(60_000);
  await expect(button(tare, 'Undo')).toBeVisible();
  await field.hover();
  await tare.page.clock.runFor(10_000);
  await expect(button(tare, 'Undo')).toBeHidden();
});

test('dropping the same bytes leaves a published entry as it is, and a crate is found by either prefix', async ({
  launch,
}) => {
  const { registry, home } = await demoRegistry();
  const tare = await launch({ home, env: registry.env, args: ['pypi:demo@1.0.0', '@1.1.0'] });
  await tare.totals.waitFor();
  const wheels = registry.files
    .filter(({ file }) => file.endsWith('.whl'))
    .map(({ file, bytes }) => saved(file, bytes));
  for (const pair of [wheels, [crate('1.0.0'), crate('1.0.1')]]) {
    await tare.menu('close');
    await tare.drop(...pair);
    await tare.totals.waitFor();
  }
  await tare.menu('close');
  await expect(entries(tare)).toHaveText([/cargo/, /1\.0\.0 · py3-none-any\.whl → 1\.1\.0 · py3-none-any\.whl/]);
  for (const [search, found] of [
    ['crate:demo', /cargo/],
    ['pypi:demo', /pypi/],
    ['cargo:demo', /cargo/],
  ]) {
    await tare.page.getByRole('searchbox').fill(search);
    await expect(entries(tare)).toHaveText([found]);
  }
});
