import AxeBuilder from '@axe-core/playwright';
import { startOsv } from '../fixtures/advisories';
import { repositoryOf, serveRepository } from '../fixtures/git-repository';
import { PURPOSE_RECORDS, purposeRegistry } from '../fixtures/purpose';
import { stopServers } from '../fixtures/registry-server';
import { expect, test } from './harness';

test.afterEach(stopServers);

test('advisories and notes come once the user agrees, and a fix or a pinned package opens in one step', async ({
  launch,
}) => {
  const files = { 'package.json': '{"name":"demo"}', 'CHANGELOG.md': '# 1.1.0\n\n- Slice everything.\n' };
  const [osv, host] = [await startOsv(PURPOSE_RECORDS), await serveRepository(repositoryOf(files, 'v1.1.0').folder)];
  const registry = await purposeRegistry({ repository: host.address });
  const tare = await launch({
    home: osv.home(),
    env: { ...registry.env, ...host.env },
    args: ['npm:demo@1.0.0', '@1.1.0'],
  });
  const { page } = tare;
  const [button, list] = ['button', 'list'].map((role) => (name) => page.getByRole(role, { name }));
  await tare.menu('viewOverview');
  await expect(page.getByText(/What was checked.*advisories not checked/)).toBeAttached();
  await expect(list('Pinned packages')).toContainText('core 1.0.0 → 2.0.0');
  await button('Which advisories does it fix?').click();
  await expect(button(/^Read them from/)).toBeVisible();
  expect([osv.requests, host.requests]).toEqual([[], []]);

  await button('Look advisories up').click();
  await button(/^Read them from/).click();
  await expect(list('Release notes')).toContainText('Slice everything.');
  await expect(page.getByLabel('Summary')).toContainText('It fixes 1 advisory; 1 stays open.');
  expect((await new AxeBuilder({ page }).include('.insights').setLegacyMode().analyze()).violations).toEqual([]);

  await button('Which release changed what?').click();
  await expect(list('Releases').getByRole('listitem').nth(1)).toContainText('fixes GHSA-vague');
  await page.keyboard.press('Escape');
  await button(/^Most likely fixed in merge/).click();
  await expect(page.locator('.monaco-editor').getByText("'constructor'").first()).toBeVisible();
  await tare.menu('viewOverview');
  await button('Open core').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('core');
});
