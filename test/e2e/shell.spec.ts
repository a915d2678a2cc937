import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { demoRegistry } from '../fixtures/published';
import { startRegistry, stopServers } from '../fixtures/registry-server';
import { folderOf, saved } from '../fixtures/scratch';
import { expect, test } from './harness';

test.afterEach(stopServers);

/** A home whose shell runs `profile`, and whose pip.conf names the registry that stands for the public one. */
async function desktop(profile) {
  const usual = await startRegistry();
  const home = folderOf({ '.profile': profile, 'pip.conf': `[global]\nindex-url = ${usual.env.PIP_INDEX_URL}\n` });
  const env = { HOME: home, SHELL: '/bin/sh', PIP_CONFIG_FILE: join(home, 'pip.conf'), PIP_INDEX_URL: undefined };
  return { usual, home, env };
}

test("a window that no terminal started opens at once, and asks nothing before it has the shell's variables", async ({
  launch,
}) => {
  const { registry: own } = await demoRegistry();
  const { usual, home, env } = await desktop(
    `until [ -e "$HOME/go" ]; do sleep 0.05; done\necho Welcome\nexport PIP_INDEX_URL=${own.env.PIP_INDEX_URL} PATH="$HOME/bin:$PATH" TARE_HOME="$HOME/other"\n`,
  );
  const tare = await launch({ env, args: ['pypi:demo@1.0.0', '@1.1.0'] });
  await tare.page.waitForTimeout(500);
  expect(own.requests).toEqual([]);
  writeFileSync(join(home, 'go'), '');
  await expect(tare.row('a.py')).toBeVisible();
  expect(await tare.app.evaluate(() => [process.env.PATH.split(':')[0], process.env.TARE_HOME])).toEqual([
    join(home, 'bin'),
    tare.home,
  ]);
  await tare.drop(...['1.0.0', '1.1.0'].map((version) => saved(`${version}.txt`, `demo==${version}\n`)));
  await expect(tare.page.getByRole('region', { name: 'Selected upgrade' })).toContainText('to read');
  expect(usual.requests).toEqual([]);
});

test('where the shell fails, no registry is asked', async ({ launch }) => {
  const { usual, env } = await desktop('exit 1\n');
  const tare = await launch({ env });
  await tare.find('pypi:demo');
  await expect(tare.page.getByText('Your shell failed to start')).toBeVisible();
  expect(usual.requests).toEqual([]);
});
