import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage } from '../fixtures/archives';
import { tare as commandLine } from '../fixtures/cli';
import { isolation } from '../fixtures/environment';
import { stopServers } from '../fixtures/registry-server';
import { scratchFolder } from '../fixtures/scratch';
import { branchOf, colleagueOf, commitAll, gitIn, integrityOf, upgradeScene, writeInto } from '../fixtures/upgrades';
import { expect, test } from './harness';
import { expectAccessible, lines, progress, rows, selected, verdicts } from './queue-parts';

test.afterEach(stopServers);

async function openProject(tare, folder, base) {
  await tare.drop(folder);
  await tare.page.getByRole('button', { name: 'A project' }).click();
  await tare.page.getByRole('combobox', { name: 'Compare with' }).selectOption({ label: base });
}

/** `plain` is for production. The three others come with the development tool `typed`. */
function withGraph(text) {
  const lock = JSON.parse(text);
  lock.packages[''].devDependencies = { typed: '*' };
  lock.packages['node_modules/typed'].dependencies = { hooked: '*', fresh: '*' };
  for (const name of ['typed', 'hooked', 'fresh'])
    Object.assign(lock.packages[`node_modules/${name}`] ?? {}, { dev: true });
  return { 'package-lock.json': JSON.stringify(lock) };
}

test('one clone approves in the window, and another sees it and passes the gate', async ({ launch }) => {
  const { registry, locked, before, after } = await upgradeScene();
  const folder = branchOf(withGraph(before), withGraph(after));
  const path = join(folder, 'tare-reviews.toml');
  const first = await launch({ env: registry.env });
  const { page } = first;
  await openProject(first, folder, 'main');
  await expect(progress(first)).toHaveText('0 of 5 reviewed');
  await expect(rows(first)).toHaveText([/hooked.*1 high/, /typed.*dev.*major/, /plain/, /fresh.*via typed/, /gone/]);
  await rows(first).filter({ hasText: 'hooked' }).click();
  await expect(page.getByRole('region', { name: 'Selected upgrade' })).toContainText(/via typed.*Patch release/);

  await rows(first).filter({ hasText: 'plain' }).click();
  await page.keyboard.press('a');
  await expect(progress(first)).toHaveText('1 of 5 reviewed');
  expect(existsSync(path)).toBe(false);
  await page.getByRole('button', { name: 'Share…' }).click();
  await page.getByRole('button', { name: 'Write the file' }).click();
  await expect(page.getByText('Verdicts go into tare-reviews.toml')).toBeVisible();
  const copied = readFileSync(path, 'utf8');
  expect(copied).toContain('npm:plain');

  await lines(first).filter({ hasText: 'Nothing stands out' }).click();
  await expect(page.getByRole('list', { name: 'What was checked' })).toContainText('Advisories were not checked.');
  await expectAccessible(first);
  const approveAll = async () => {
    await page.keyboard.press('a');
    await expect(page.getByRole('button', { name: 'Approve 2' })).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(progress(first)).toHaveText('3 of 5 reviewed');
  };
  await approveAll();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(progress(first)).toHaveText('1 of 5 reviewed');
  expect(readFileSync(path, 'utf8')).toBe(copied);
  await approveAll();
  expect(readFileSync(path, 'utf8').match(/"npm:\w+(?=".*read = false)/g)).toEqual(['"npm:fresh', '"npm:gone']);
  await expect(selected(first)).toContainText('hooked');
  await page.getByRole('textbox', { name: 'Note' }).fill('The hook only prints.');
  await page.keyboard.press('Enter');
  await page.keyboard.press('a');
  await page.keyboard.press('a');
  await expect(progress(first)).toHaveText('5 of 5 reviewed');

  await rows(first).filter({ hasText: 'plain' }).dblclick();
  await first.menu('viewFile');
  await first.row('a.js').click();
  await first.drawn('a.js');
  await page.keyboard.press('c');
  await page.getByRole('textbox', { name: 'Note' }).fill('A renamed call.');
  await page.getByRole('button', { name: 'Done' }).click();
  await first.menu('close');
  await expect(page.getByRole('region', { name: 'Selected upgrade' })).toContainText('A renamed call.');
  commitAll(folder);

  const clone = colleagueOf(folder);
  const second = await launch({ env: registry.env });
  await openProject(second, clone, 'origin/main');
  await expect.poll(() => verdicts(second)).toEqual(Array(5).fill('approved'));
  await rows(second).filter({ hasText: 'plain' }).click();
  await expect(second.page.getByRole('region', { name: 'Selected upgrade' })).toContainText(
    /a\.js, .*line 1: A renamed call/,
  );
  await second.page.keyboard.press('/');
  await second.page.keyboard.type('hooked');
  await expect(rows(second)).toHaveCount(1);
  await expect(second.page.getByRole('region', { name: 'Selected upgrade' })).toContainText(
    /approved by ada.*in this branch.*The hook only prints/,
  );
  const gate = () =>
    commandLine(['upgrades', '--base', 'origin/main', '--fail-on', 'high,unreviewed'], {
      cwd: clone,
      env: { ...isolation(), ...registry.env, TARE_HOME: scratchFolder() },
    });
  expect(await gate()).toMatchObject({ code: 0, stderr: '' });

  await rows(first).filter({ hasText: 'plain' }).click();
  await page.keyboard.press('x');
  await expect.poll(() => verdicts(first)).toContain('rejected');
  commitAll(folder);
  gitIn(clone, 'pull');
  expect(await gate()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*plain.*rejected by ada\n$/) });

  gitIn(clone, 'reset', '--hard', 'HEAD~1');
  const bytes = readFileSync(npmPackage('plain', '1.1.0', { 'a.js': 'two();\nthree();\nfoul();\n' }));
  registry.files.find(({ name, version }) => name === 'plain' && version === '1.1.0').bytes = bytes;
  writeInto(clone, withGraph(after.replace(locked('plain', '1.1.0')[2].integrity, integrityOf(bytes))));
  expect(await gate()).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*plain.*not reviewed\n$/) });

  await second.menu('close');
  await second.page.getByRole('button', { name: /^f\w+ origin\/main → working tree/ }).click();
  await expect(second.page.getByRole('note')).toContainText('The project has changed');
  await second.page.getByRole('button', { name: 'Refresh', exact: true }).click();
  await expect(progress(second)).toHaveText('4 of 5 reviewed');
  await expect(second.page.getByRole('note')).toHaveCount(0);
  await expect(selected(second)).toContainText('plain');
  await second.page.keyboard.press('Shift+End');
  await second.page.getByRole('button', { name: 'Approve 1' }).click();
  await expect(progress(second)).toHaveText('5 of 5 reviewed');
});

test("a colleague's rejection shows on both screens, and only Overrule replaces it", async ({ launch }) => {
  const { registry, before, after } = await upgradeScene();
  const folder = branchOf({ 'package-lock.json': before }, { 'package-lock.json': after }, 'bo');
  const env = { ...isolation(), ...registry.env, TARE_HOME: scratchFolder() };
  await commandLine(['upgrades', '--base', 'main', '--reject', 'plain', '--note', 'It phones home.'], {
    cwd: folder,
    env,
  });
  gitIn(commitAll(folder), 'config', 'user.email', 'ada@example.invalid');
  gitIn(folder, 'config', 'user.name', 'ada');
  const file = () => readFileSync(join(folder, 'tare-reviews.toml'), 'utf8');
  const theirs = file();
  const tare = await launch({ env: registry.env });
  const { page } = tare;
  const [details, bar] = [
    page.getByRole('region', { name: 'Selected upgrade' }),
    page.getByRole('navigation', { name: 'Queue' }),
  ];
  const button = (name) => page.getByRole('button', { name, exact: true });
  await openProject(tare, folder, 'main');
  await expect(page.getByRole('group', { name: 'What is compared' })).toContainText('working tree of work');
  await expect(progress(tare)).toHaveText('1 of 5 reviewed');
  await button('Share…').click();
  await button('Write the file').click();
  await expect(button('Stop sharing')).toBeVisible();

  await rows(tare).filter({ hasText: 'plain' }).click();
  await page.keyboard.press('z');
  await expect(page.locator('.toast')).toContainText("is bo's");
  await page.keyboard.press('a');
  await expect(page.locator('.toast')).toContainText("replace bo's rejection (It phones home.)");
  await expect(selected(tare)).toContainText('plain');
  await page.getByRole('textbox', { name: 'Note' }).fill('Only to our own host.');
  await button('Open').click();
  await expect(bar).toContainText('rejected by bo: It phones home.');
  await button('Verdict…').click();
  await expect(page.getByLabel('Reason')).toHaveValue('Only to our own host.');
  await expect(button('Approve')).toBeDisabled();
  await page.keyboard.press('Escape');
  await page.keyboard.press('a');
  await expect(page.locator('.toast')).toContainText("replace bo's rejection");
  expect(file()).toBe(theirs);

  await button('Overrule…').click();
  await expectAccessible(tare, '.dialog');
  await button('Overrule and approve').click();
  await expect.poll(file).toMatch(/approved.*Only to our own host.*overruled = .*bo.*It phones home/);
  if (await bar.isVisible()) await tare.menu('close');
  await rows(tare).filter({ hasText: 'plain' }).click();
  await expect(details).toContainText(/approved by ada.*overrules a rejection by bo/);

  // A verdict from the dialog is the last one, so it is the one that is undone.
  await rows(tare).filter({ hasText: 'typed' }).dblclick();
  await button('Verdict…').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await expect.poll(file).toContain('npm:typed');
  const decided = file();
  gitIn(folder, 'checkout', '-b', 'other');
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page.getByRole('note')).toContainText('the project is now on other');
  await page.keyboard.press('a');
  await expect(page.locator('.toast')).toContainText('Nothing was written');
  expect(file()).toBe(decided);
  gitIn(folder, 'checkout', 'work');
  await tare.menu('close');
  await tare.menu('undoUpgrades');
  await expect.poll(file).not.toContain('npm:typed');
  expect(file()).toContain('overruled');
  await expect(selected(tare)).toContainText('typed');
  await button('Stop sharing').click();
  await expect(page.getByText('Verdicts stay on this computer')).toBeVisible();
});
