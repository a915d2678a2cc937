import AxeBuilder from '@axe-core/playwright';
import { eventfulReleases } from '../fixtures/eventful';
import { oddReleases } from '../fixtures/odd-files';
import { saved } from '../fixtures/scratch';
import { expect, test } from './harness';

for (const theme of ['Light', 'Dark']) {
  test(`axe finds nothing serious on any screen in the ${theme.toLowerCase()} theme`, async ({ tare }) => {
    test.slow();
    const { page } = tare;
    async function check(screen, ready) {
      await ready.first().waitFor();
      await page.evaluate(() =>
        Promise.allSettled(
          document
            .getAnimations()
            .filter((each) => each.effect.getTiming().iterations === 1)
            .map((each) => each.finished),
        ),
      );
      // Its usual mode opens a second page, which Electron does not allow.
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ resultTypes: ['violations'] })
        .analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
          screen,
        )
        .toEqual([]);
    }
    async function checkSheet(command) {
      await tare.menu(command);
      await check(command, page.getByRole('dialog'));
      if (command === 'writeNote') await page.keyboard.type('A note');
      await page.keyboard.press('Escape');
    }

    await tare.menu(`theme${theme}`);
    await page.waitForFunction((name) => matchMedia(`(prefers-color-scheme: ${name})`).matches, theme.toLowerCase());
    await check('home', page.locator('main'));
    await checkSheet('settings');
    const releases = oddReleases();
    await tare.drop(releases[0], saved('broken.tgz', 'not an archive'));
    await check('failure', page.getByRole('alert'));
    await tare.drop(...eventfulReleases());
    await page.getByText('What was checked').click();
    await page.getByRole('list', { name: 'API changes' }).waitFor();
    await check('overview with findings', page.getByRole('list', { name: 'Findings' }));
    await tare.drop(...releases);
    await tare.row('code.js').waitFor();
    await check('overview', page.locator('.insights[aria-busy=false]'));

    await tare.menu('viewChanges');
    await tare.menu('toggleFileList');
    await check('list of files', page.locator('.page-entry'));
    await tare.row('code.js').click();
    await page.locator('[data-file="code.js"] .cursor .keyword').first().waitFor();
    for (const command of ['writeNote', 'giveVerdict', 'palette', 'goToFile', 'shortcuts']) await checkSheet(command);
    await check('all changes', page.locator('.note-card'));

    await tare.menu('viewFile');
    await check('editor', page.locator('[data-drawn="code.js"]'));
    await tare.row('logo.png').click();
    await check('images', page.getByText('48 × 48'));
    await tare.row('tool').click();
    await page.getByRole('button', { name: 'Hex' }).click();
    await check('hex', page.locator('.hex-row.current'));
    await tare.menu('search');
    await page.getByLabel('Search all files', { exact: true }).fill('limit');
    await check('search', page.locator('.hits button'));
    await tare.menu('close');
    await check('history', page.getByText('1.0.2'));
  });
}
