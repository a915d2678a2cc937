import { npmPackage } from '../fixtures/archives';
import { startRegistry, stopServers } from '../fixtures/registry-server';
import { expect, test } from './harness';

test.afterAll(stopServers);

const moved =
  'function pad(text) {\n  const width = 80;\n  const filler = " ";\n  return text.padEnd(width, filler);\n}\n';
const kept = Array.from({ length: 8 }, (_, at) => `exports.kept${at} = () => ${at};\n`).join('');

const releases = () => [
  npmPackage('demo', '1.0.0', {
    'a.md': 'Old words\n',
    'index.js': "require('./lib/zone');\n",
    'lib/zone.js': `function allow(user) {\n  return user.admin;\n}\n${moved}${kept}`,
    'test/zone.js': 'check(1);\n',
  }),
  npmPackage('demo', '1.0.1', {
    'a.md': 'New words\n',
    'index.js': "require('./lib/zone');\n",
    'lib/zone.js': `function allow(user) {\n  return eval(user.rule);\n}\n${kept}${moved}`,
    'test/zone.js': 'check(2);\n',
  }),
];

test('running code comes first in every view, with its findings and its moves', async ({ tare }) => {
  const { page } = tare;
  const files = () =>
    page.locator('[role=treeitem]:not([aria-expanded])').evaluateAll((rows) => rows.map((row) => row.dataset.path));
  await tare.drop(...releases());
  const summary = page.getByRole('region', { name: 'Summary' });
  await expect(summary).toContainText(/Patch release\..*lines of running code change/);
  await expect(summary).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole('tab', { name: /Overview/ }).getByRole('img', { name: '1 finding' })).toBeVisible();
  await expect(tare.row('lib/zone.js').getByRole('img', { name: '1 finding' })).toBeVisible();
  await expect.poll(async () => (await files())[0]).toBe('lib/zone.js');

  await tare.menu('viewChanges');
  await expect(page.locator('[data-file]').first()).toHaveAttribute('data-file', 'lib/zone.js');
  const zone = page.locator('[data-file="lib/zone.js"]');
  await expect(zone.locator('.line-note.finding')).toBeVisible();
  await expect(zone).not.toContainText('padEnd');
  await zone
    .getByRole('button', { name: /function pad/ })
    .first()
    .click();
  await expect(zone).toContainText('padEnd');

  await page.getByRole('treeitem', { name: /^Runs/ }).hover();
  await page.getByRole('button', { name: 'All of Runs viewed' }).click();
  await expect(tare.row('lib/zone.js').getByRole('img', { name: 'viewed' })).toBeVisible();

  await tare.menu('toggleGroupByRole');
  await expect.poll(files).toEqual(['a.md', 'lib/zone.js', 'package.json', 'test/zone.js']);
  await expect(page.getByRole('treeitem', { name: /^Runs/ })).toHaveCount(0);
});

test('a folder is marked as added or removed only if the other version lacks it', async ({ tare }) => {
  const both = { 'index.js': "require('./lib/same');\n", 'lib/same.js': 'same();\n' };
  await tare.drop(
    npmPackage('demo', '1.0.0', { ...both, 'lib/lost.js': 'lost(1);\n', 'lib/router/route.js': 'let route;\n' }),
    npmPackage('demo', '1.0.1', { ...both, 'docs/guide/start.md': 'Welcome\n' }),
  );
  await expect(tare.page.getByRole('treeitem', { name: /^Removed/ })).toBeVisible();
  const marked = () =>
    tare.page
      .locator('[role=treeitem][aria-expanded]:has(.status)')
      .evaluateAll((rows) => rows.map((row) => `${row.dataset.path} ${row.querySelector('.status').title}`).sort());
  await expect.poll(marked).toEqual(['docs/guide/ added', 'lib/router/ removed']);
  await tare.menu('toggleGroupByRole');
  await expect(tare.page.getByRole('treeitem', { name: /^Removed/ })).toHaveCount(0);
  await expect.poll(marked).toEqual(['docs/guide/ added', 'lib/router/ removed']);
});

test('an empty history offers comparisons, and fetches nothing before the click', async ({ launch }) => {
  const registry = await startRegistry();
  for (const version of ['4.21.2', '5.1.0']) registry.publish(npmPackage('express', version), 'express', version);
  const { page } = await launch({ env: registry.env });
  const examples = page.getByRole('group', { name: 'Comparisons to try' }).getByRole('button');
  await expect(examples).toHaveCount(3);
  expect(registry.requests).toEqual([]);
  await examples.filter({ hasText: 'express' }).click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('Major release.');
});
