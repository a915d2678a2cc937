import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage } from '../fixtures/archives';
import { demoRegistry, shelf } from '../fixtures/published';
import { stopServers } from '../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../fixtures/scratch';
import { branchOf, commitAll, gitIn, packageLock, upgradeScene } from '../fixtures/upgrades';
import { expect, test } from './harness';
import { expectAccessible, lines, progress, rows, selected, summary, verdicts } from './queue-parts';

test.afterEach(stopServers);

test('two dropped lockfiles are reviewed by keyboard, and open again with no registry', async ({ launch }) => {
  const { registry, before, after } = await upgradeScene();
  const files = [saved('after.json', after), saved('before.json', before)];
  let tare = await launch({ env: registry.env });
  const { page } = tare;
  await tare.drop(...files);
  await expect(progress(tare)).toHaveText('0 of 5 reviewed');
  await expect(summary(tare)).toHaveText('5 packages change. 1 needs a decision.');
  await expect(lines(tare)).toHaveText([
    'Needs a decision 1',
    /hooked 1.0.0 → 1.0.1.*1 high/,
    'Nothing stands out 4',
    /typed.*1 breaking/,
    /plain.*4 lines/,
    /fresh added/,
    /gone removed/,
  ]);
  await expectAccessible(tare);

  await expect(selected(tare)).toContainText('hooked');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('hooked');
  await expect(page.getByRole('navigation', { name: 'Queue' })).toContainText('Upgrade 1 of 5');
  await expectAccessible(tare, '.queue-bar');
  await page.keyboard.press('x');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('typed');
  await page.keyboard.press(',');
  await expect(page.getByRole('button', { name: 'Rejected' })).toBeVisible();
  await page.keyboard.press('.');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('typed');
  await page.keyboard.press('ControlOrMeta+w');
  await expect(selected(tare)).toContainText('typed');
  for (const key of 'ajaa') await page.keyboard.press(key);
  await expect(progress(tare)).toHaveText('4 of 5 reviewed');
  await expect(selected(tare)).toContainText('plain');
  await expect(page.getByRole('region', { name: 'Selected upgrade' })).toContainText(/a\.js.*one\(\);.*two\(\);/);
  await page.keyboard.press('End');
  await page.keyboard.press('z');
  const given = ['no verdict', 'no verdict', 'rejected', 'approved', 'approved'];
  await expect.poll(() => verdicts(tare)).toEqual(given);

  const filePath = join(scratchFolder(), 'comment.md');
  await tare.app.evaluate(({ dialog }, answer) => (dialog.showSaveDialog = async () => answer), { filePath });
  await tare.menu('exportMarkdown');
  await expect(page.getByText('Saved comment.md')).toBeVisible();
  expect(readFileSync(filePath, 'utf8')).toMatch(/^- approved.*: `typed 1.0.0 → 2.0.0/m);

  await page.evaluate(() => tare.call('clearCache'));
  await tare.app.close();
  await registry.stop();
  files.forEach((file) => rmSync(file));
  tare = await launch({ home: tare.home });
  await tare.page.getByRole('button', { name: /before.json → after.json.*a queue of 5 packages/ }).click();
  await expect.poll(() => verdicts(tare)).toEqual(given);
  await rows(tare).filter({ hasText: 'fresh' }).dblclick();
  await expect(tare.totals).toContainText('1 file');
});

test('opening a row takes the analysis that the queue stored', async ({ launch }) => {
  const { registry, before, after } = await upgradeScene();
  const tare = await launch({ env: registry.env });
  await tare.drop(saved('before.json', before), saved('after.json', after));
  await expect(progress(tare)).toHaveText('0 of 5 reviewed');
  // A part that is computed again is written again, as a new file.
  const results = () => shelf(tare.home, 'results').map((path) => `${path} ${statSync(path).ino}`);
  const stored = results();
  for (const name of ['hooked', 'fresh']) {
    await rows(tare).filter({ hasText: name }).dblclick();
    await expect(tare.page.getByText(/What was checked/).first()).toBeAttached();
    await tare.menu('close');
  }
  // Each of the two adds only its tree.
  await expect.poll(results).toHaveLength(stored.length + 2);
  expect(results()).toEqual(expect.arrayContaining(stored));
});

test('Compare on an added dependency opens the version that would be installed', async ({ launch }) => {
  const { registry } = await demoRegistry();
  const tare = await launch({ env: registry.env });
  await tare.drop(npmPackage('user', '1.0.0'), npmPackage('user', '1.0.1', {}, { dependencies: { demo: '^1.0.0' } }));
  await tare.page.getByRole('button', { name: 'Compare demo' }).click();
  await expect(tare.page.getByRole('heading', { level: 1 })).toHaveText(/demo.*→\s+1\.1\.0/);
});

test('a project is compared with HEAD or a branch, and a failed row is tried again', async ({ launch }) => {
  const { registry, before, after } = await upgradeScene();
  const folder = commitAll(folderOf({ 'package-lock.json': before }));
  gitIn(folder, 'checkout', '-b', 'work');
  writeFileSync(join(folder, 'package-lock.json'), after);
  commitAll(folder);
  const tare = await launch({ env: registry.env });
  const { page } = tare;

  await tare.drop(
    ...['1.0.0', '1.1.0'].map((version) =>
      saved('plain.tgz', registry.files.find((file) => file.name === 'plain' && file.version === version).bytes),
    ),
  );
  await page.getByRole('button', { name: 'Verdict…' }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /Approve/ })
    .click();
  await expect(page.getByRole('button', { name: 'Approved' })).toBeVisible();

  await tare.drop(folder);
  await page.getByRole('button', { name: 'A project' }).click();
  await expect(page.getByRole('heading', { name: 'No locked package differs' })).toBeVisible();
  registry.intercept = ({ request, response }) => request.url.includes('typed') && response.writeHead(403).end();
  await page.getByRole('button', { name: 'Compare with main' }).click();
  await expect(progress(tare)).toHaveText('1 of 5 reviewed');
  await expect(rows(tare).filter({ hasText: 'plain' }).getByRole('img')).toHaveAccessibleName('approved');

  await rows(tare).filter({ hasText: 'failed' }).click();
  await expect(page.getByRole('region', { name: 'Selected upgrade' })).toContainText('403');
  registry.intercept = undefined;
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(selected(tare)).toContainText(/typed.*0 lines/);
});

test("a row's opening sentences count the findings of its lockfile too", async ({ launch }) => {
  const { registry, locked } = await upgradeScene();
  const tare = await launch({ env: registry.env });
  const lock = (...more) => packageLock([['fre-sh', '1.0.0'], ...more]);
  await tare.drop(saved('a.json', lock()), saved('b.json', lock(locked('fresh', '1.0.0'))));
  await expect(tare.page.getByRole('region', { name: 'Selected upgrade' })).toContainText(
    /New package.*; 1 low finding\./,
  );
});

test('lockfiles dropped one by one are read, and conflict markers are named', async ({ tare }) => {
  await tare.drop(saved('old', Buffer.from('\ufeffa==1\r\n', 'utf16le')));
  await expect(tare.page.getByText('Now drop the new lockfile')).toBeVisible();
  await tare.drop(saved('requirements.txt', '<<<<<<< HEAD\na==2\n'));
  await expect(tare.page.getByRole('alert')).toContainText('requirements.txt: it has merge-conflict markers');
});

test('nothing moves under the selection while rows load, and a refresh keeps it', async ({ launch }) => {
  const { registry, before, after } = await upgradeScene();
  const source = { 'a.ts': "import { b } from 'typed';\nb();\n" };
  const folder = branchOf({ ...source, 'package-lock.json': before }, { 'b.txt': '' });
  writeFileSync(join(folder, 'package-lock.json'), after);
  const held = [];
  registry.intercept = ({ request, response, bytes }) =>
    request.url.includes('hooked-1.0.1') && held.push(() => response.end(bytes));
  const tare = await launch({ env: registry.env });
  const { page } = tare;
  await tare.drop(folder);
  await page.getByRole('button', { name: 'A project' }).click();
  await expect(summary(tare)).toContainText('1 breaks your code in 1 place. 1 needs a decision. 1 is still being');
  await rows(tare).filter({ hasText: 'plain' }).click();
  const place = await selected(tare).boundingBox();
  registry.intercept = undefined;
  held.forEach((answer) => answer());
  await expect(summary(tare)).toContainText('2 need a decision.');
  expect(await selected(tare).boundingBox()).toEqual(place);
  await page.getByRole('button', { name: 'Show 1 row that is ready' }).click();
  await expect(rows(tare).first()).toContainText('hooked');

  await rows(tare).filter({ hasText: 'typed' }).click();
  const details = page.getByRole('region', { name: 'Selected upgrade' });
  await expect(details).toContainText(/The function b is gone.*has no exported member 'b'.*a\.ts:1/);
  await tare.menu('refreshQueue');
  await expect(progress(tare)).toHaveText('0 of 5 reviewed');
  await expect(selected(tare)).toContainText(/typed.*1 error/);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'New errors' })).toContainText("import { b } from 'typed';");
});
