import { outdatedScene } from '../fixtures/outdated';
import { stopServers } from '../fixtures/registry-server';
import { folderOf } from '../fixtures/scratch';
import { commitAll, writeInto } from '../fixtures/upgrades';
import { expect, test } from './harness';
import { expectAccessible, lines, progress, selected, summary, verdicts } from './queue-parts';

test.afterEach(stopServers);

test('a clean project opens on what is available, and a verdict there counts for the branch', async ({ launch }) => {
  test.slow();
  const { registry, files, lock, osv } = await outdatedScene();
  const folder = commitAll(folderOf(files));
  const home = folderOf({ 'settings.json': JSON.stringify({ advisories: true, advisoriesFrom: osv }) });
  const tare = await launch({ home, env: registry.env, args: [folder] });
  const { page } = tare;
  await expect(summary(tare)).toContainText('8 of 9 direct dependencies have a newer version.');
  await expect(progress(tare)).toBeHidden({ timeout: 90_000 });
  await expect(lines(tare)).toHaveText([
    'Fixes an advisory 1',
    /wrapper.*fixes 1 advisory/,
    'No break found 3',
    /plain 1.0.0 → 1.0.1 in range/,
    /plain 1.0.0 → 1.1.0/,
    /core.*with 2 more/,
    'Needs work 3',
    /maker.*1 error/,
    /taker.*1 error/,
    /typed.*errors/,
    'Open advisories 1',
  ]);
  await expect(selected(tare)).toContainText('wrapper');
  await expectAccessible(tare);

  for (const key of ['j', 'j', 'Shift+ArrowDown', 'Shift+ArrowDown', 'y']) await page.keyboard.press(key);
  await expect.poll(tare.clipboard).toBe('npm install plain@1.1.0 core@2.0.0 @types/core@2.0.0 addon@2.0.0');
  await page.keyboard.press('End');
  await expect(page.getByRole('region', { name: 'Open advisories' })).toContainText('Lifted by wrapper 1.2.0.');

  await lines(tare).filter({ hasText: '1.0.1' }).dblclick();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(/plain.*1\.0\.1/);
  await page.getByTitle('Back to the queue').click();
  await page.keyboard.press('a');
  await expect(lines(tare).filter({ hasText: 'Decided' })).toHaveText('Decided 1');

  writeInto(folder, { 'package-lock.json': lock({ plain: '1.0.1' }) });
  await tare.menu('close');
  await page.getByRole('region', { name: 'Projects' }).getByRole('button').first().click();
  await expect(page.getByRole('button', { name: 'This branch' })).toHaveAttribute('aria-current', 'page');
  await expect.poll(() => verdicts(tare)).toEqual(['approved']);
});
