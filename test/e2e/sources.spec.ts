import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { demoRegistry } from '../fixtures/published';
import { startRegistry, stopServers } from '../fixtures/registry-server';
import { folderOf, saved } from '../fixtures/scratch';
import { packageLock } from '../fixtures/upgrades';
import { expect, test } from './harness';

test.afterEach(stopServers);

test('broken stores are announced, a source is asked about once, and a row is tried again', async ({ launch }) => {
  const [usual, { registry: own }] = [await startRegistry(), await demoRegistry()];
  const home = folderOf({ 'settings.json': '{"wrap":true,}', 'review.db': 'not a database '.repeat(99) });
  const tare = await launch({ home, env: usual.env });
  const { page } = tare;
  const details = page.getByRole('region', { name: 'Selected upgrade' });
  const alert = (text) => expect(page.getByRole('alert').filter({ hasText: text })).toBeVisible();
  await alert('settings.json is not a valid JSON object');
  await page.evaluate(() => tare.call('saveSettings', { wrap: false }).catch(() => {}));
  expect(readFileSync(join(home, 'settings.json'), 'utf8')).toBe('{"wrap":true,}');
  writeFileSync(join(home, 'settings.json'), '{}');

  const requirements = (version) => saved(`${version}.txt`, `-i ${own.env.PIP_INDEX_URL}\ndemo==${version}\n`);
  await tare.drop(requirements('1.0.0'), requirements('1.1.0'));
  await alert('review.db was damaged');
  await expect(details).toContainText(`${own.origin}, which only this lockfile or its project names`);
  expect(own.requests).toEqual([]);
  await page.getByRole('button', { name: 'Ask this source' }).click();
  await expect(details).toContainText('to read');
  await tare.drop(saved('empty.txt', '# none\n'), requirements('1.0.0'));
  await expect(page.getByRole('listbox', { name: 'Upgrades' })).toContainText(/demo added.*1 line/);

  const lock = (version) =>
    saved(
      `${version}.json`,
      packageLock([['demo', version, { resolved: `${own.origin}/npm/demo/-/demo-${version}.tgz` }]]),
    );
  await tare.drop(lock('1.0.0'), lock('1.1.0'));
  await expect(details).toContainText('only this lockfile');
  await page.evaluate(
    (address) => tare.call('overrideRegistry', { ecosystem: 'npm', address }),
    own.env.npm_config_registry,
  );
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(details).toContainText('to read');
  expect(usual.requests).toEqual([]);
});
