// The window acts only on what the user meant, however slow the registry or quick the hand.
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { npmPackage, wheel } from '../fixtures/archives';
import { goModule, jar } from '../fixtures/ecosystems';
import { nextRequest, stopServers } from '../fixtures/registry-server';
import { saved, scratchFolder } from '../fixtures/scratch';
import { upgradeScene } from '../fixtures/upgrades';
import { dropOn } from '../fixtures/window';
import { expect, shareWindow, test } from './harness';
import { rows as rowsOf } from './queue-parts';

let scene;
const shared = shareWindow(async () => ({ env: (scene = await upgradeScene()).registry.env }));
test.afterAll(stopServers);

const LINUX = 'cp37-abi3-manylinux_2_17_x86_64.manylinux2014_x86_64';

const heading = () => shared.tare.page.getByRole('heading', { level: 1 });
const button = (name) => shared.tare.page.getByRole('button', { name, exact: true });
const entries = () => shared.tare.page.getByRole('region', { name: 'History' }).getByRole('listitem');

async function goHome() {
  await shared.tare.menu('findPackage');
  await shared.tare.page.getByRole('region', { name: 'Files to compare' }).waitFor();
}

async function find(text) {
  await goHome();
  await shared.tare.find(text);
}

async function dropOnSlot(side, file) {
  const { x, y } = await shared.tare.page.locator(`[data-slot=${side}]`).boundingBox();
  await dropOn(shared.tare.protocol, [file], { x: x + 20, y: y + 20 });
}

test('a queue never moves its selection, and gives one verdict for one press', async () => {
  const { page, drop, menu } = shared.tare;
  const { registry, before, after } = scene;
  const rows = rowsOf(shared.tare);
  const selected = rows.and(page.locator('[aria-selected=true]'));
  const progress = page.getByRole('status', { name: 'Progress' });
  const late = [];
  registry.intercept = ({ request, response, bytes }) =>
    request.url.includes('typed')
      ? response.writeHead(403).end()
      : request.url.includes('hooked-1.0.1') && late.push(() => response.end(bytes));
  await drop(saved('before.json', before), saved('after.json', after));
  await rows.filter({ hasText: /typed.*failed/ }).click();
  await expect.poll(() => late.length).toBe(1);
  late[0]();
  await expect(rows).toContainText([/typed/, /hooked.*1 high/]);
  await expect(selected).toContainText('typed');

  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('x');
  await page.keyboard.up('x');
  await expect(progress).toHaveText('1 of 5 reviewed');
  registry.intercept = undefined;
  await rows.filter({ hasText: 'typed' }).click();
  await button('Try again').click();
  await expect(selected).toContainText('1 breaking');
  await expect(selected.getByRole('img')).toHaveAccessibleName('rejected');
  await expect(page.getByRole('listbox')).toBeFocused();

  await rows.filter({ hasText: 'hooked' }).click();
  await button('Approve').dblclick();
  await rows.filter({ hasText: 'typed' }).click();
  await page.keyboard.press('Enter');
  await expect(heading()).toContainText('typed');
  await menu('swap');
  await expect(page.getByRole('navigation', { name: 'Queue' })).toContainText('Return to typed');
  await menu('close');
  await expect(progress).toHaveText('2 of 5 reviewed');
  await goHome();
  await entries().filter({ hasText: 'a queue' }).getByRole('button').first().click();
  // It reopens on the first row without a verdict.
  await expect(selected).toContainText('plain');
});

test('drops are ordered by version unless a slot was aimed at, and a bad file costs no good one', async () => {
  const { page, drop } = shared.tare;
  const [earlier, later] = ['7.5.4', '7.6.0'].map((version) => npmPackage('semver', version));
  const bad = saved('bad.tgz', Buffer.from([0x1f, 0x8b, 8, 0, 1, 2, 3]));
  const filled = page.locator('.slot.filled');
  await goHome();
  await drop(later);
  await filled.waitFor();
  await drop(earlier);
  await expect(heading()).toHaveText('semver 7.5.4 → 7.6.0');

  await goHome();
  await dropOnSlot('new', earlier);
  await expect(filled).toContainText(/New.*7\.5\.4/);
  await dropOnSlot('old', later);
  await expect(page.getByText('This is a downgrade: 7.5.4 is older than 7.6.0.')).toBeVisible();
  await button('Swap').click();
  await expect(heading()).toHaveText('semver 7.5.4 → 7.6.0');
  await shared.tare.totals.waitFor();

  await goHome();
  await drop(bad);
  await expect(page.locator('.toast')).toContainText('bad.tgz');
  await expect(filled).toHaveCount(0);
  await drop(later, bad);
  await button('Try again').click();
  await button('Choose again').click();
  await expect(filled).toContainText('semver-7.6.0.tgz');
  await drop(earlier);
  await expect(heading()).toHaveText('semver 7.5.4 → 7.6.0');
  await shared.tare.totals.waitFor();
});

test('a slow step shows progress, and its answer is dropped once something else is open', async () => {
  const { registry } = scene;
  await find('tare://compare?old=npm:plain@1.0.0&new=@1.1.0');
  await shared.tare.totals.waitFor();
  await goHome();
  const entry = () => entries().filter({ hasText: 'plain 1.0.0 → 1.1.0' }).getByRole('button').first();
  await entry().waitFor();
  // A running window remembers the list of releases.
  const { page, drop, totals } = await shared.restart();
  await entry().click();
  await page.getByRole('button', { name: 'New version' }).waitFor();
  await totals.waitFor();
  const asked = nextRequest(registry);
  await page.keyboard.press('[');
  await expect(page.getByText('Asking the registry for earlier releases')).toBeVisible();
  await drop(npmPackage('other', '1.0.0'), npmPackage('other', '2.0.0'));
  await expect(heading()).toContainText('other');
  (await asked).writeHead(302, { location: `${registry.origin}/npm/plain` }).end();
  await page.evaluate(() => tare.call('versions', { ecosystem: 'npm', name: 'plain' }));
  await totals.waitFor();
  await expect(page.getByText('Asking the registry')).toBeHidden();
  await expect(heading()).toHaveText('other 1.0.0 → 2.0.0');

  await find('tare://compare?old=npm:absent@1.0.0&new=@2.0.0');
  await button('Choose again').waitFor();
  await expect(heading()).toHaveText('absent 1.0.0 → 2.0.0');
});

test('long versions stay readable in a narrow window', async () => {
  const { page, drop, resize, totals } = shared.tare;
  const cutOff = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all
          .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth)
          .map((each) => each.textContent),
      );
  const pseudo = ['v0.0.0-20240101120000-0123456789ab', 'v0.0.0-20250202130000-ba9876543210'];
  for (const [width, versions, make] of [
    [1280, pseudo, goModule],
    [1000, ['33.0.0-android', '33.4.8-android'], jar],
    [760, ['2.10.6', '2.11.0'], (version) => wheel('pydantic', version)],
    [
      760,
      ['44.0.0', '44.0.1'],
      (version) => wheel('native', version, {}, { tag: version.endsWith('0') ? LINUX : 'cp39-abi3-win_amd64' }),
    ],
  ]) {
    await resize(width, 600);
    await drop(...versions.map((version) => make(version, { 'a.txt': version })));
    await expect(heading()).toContainText(versions[1]);
    await totals.waitFor();
    expect(await cutOff('h1 .truncate, header button')).toEqual([]);
  }
  await shared.tare.menu('viewFile');
  await expect(page.getByRole('button', { name: 'Show Whole File' })).toBeInViewport({ ratio: 1 });
  await goHome();
  await entries().filter({ hasText: '44.0.1' }).first().waitFor();
  expect(await cutOff('.history-title')).toEqual([]);
  await resize(1280, 800);
});

test('the history is searched by title or spec, and every delete can be undone', async () => {
  const { page, drop, menu, totals } = shared.tare;
  for (const version of ['2.0.0', '3.0.0']) {
    await drop(npmPackage('binned', '1.0.0'), npmPackage('binned', version));
    await expect(heading()).toHaveText(`binned 1.0.0 → ${version}`);
    await totals.waitFor();
  }
  await goHome();
  for (const [search, count] of [
    ['binned 1.0.0 → 3.0.0', 1],
    ['npm:binned', 2],
    ['binned@2.0.0', 1],
    ['binned', 2],
  ]) {
    await page.getByRole('searchbox').fill(search);
    await expect(entries()).toHaveCount(count);
  }
  await button('Delete').first().dblclick({ delay: 100 });
  await expect(page.getByText('Deleted binned')).toBeVisible();
  await expect(entries()).toHaveCount(1);
  await button('Delete').click();
  await expect(page.getByText('Deleted 2 entries')).toBeVisible();
  await button('Undo').click();
  await expect(entries()).toHaveCount(2);

  const needed = async () => (await page.evaluate(() => tare.call('cacheUsage'))).value.pinnedBytes;
  const atFirst = await needed();
  await button('Delete').first().click();
  await expect(entries()).toHaveCount(1);
  const afterDelete = await needed();
  expect(afterDelete).toBeLessThan(atFirst);
  await menu('settings');
  await button('Clear cache').click();
  await expect(page.getByText('Deleted binned')).toBeHidden();
  expect(await needed()).toBe(afterDelete);

  await page.getByRole('spinbutton').fill('777');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await menu('settings');
  await expect(page.getByRole('spinbutton')).toHaveValue('777');
  await page.keyboard.press('Escape');
});

test('a file dialog starts where the last one ended', async () => {
  const { app, menu } = shared.tare;
  const folder = join(scratchFolder(), 'unpacked');
  mkdirSync(folder);
  await app.evaluate(({ dialog }, path) => {
    globalThis.starts = [];
    dialog.showOpenDialog = async (_, { defaultPath }) => ({ filePaths: starts.push(defaultPath) > 1 ? [] : [path] });
  }, folder);
  await menu('openFolder');
  await shared.tare.page.locator('.slot.filled').waitFor();
  await menu('open');
  await expect.poll(() => app.evaluate(() => starts[1])).toBe(dirname(folder));
});
