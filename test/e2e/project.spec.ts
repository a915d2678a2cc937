import { existsSync, readFileSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage } from '../fixtures/archives';
import { stopServers } from '../fixtures/registry-server';
import { folderOf, scratchFolder } from '../fixtures/scratch';
import { branchOf, upgradeScene, writeInto } from '../fixtures/upgrades';
import { expect, test } from './harness';
import { expectAccessible, progress, rows } from './queue-parts';

test.afterEach(stopServers);

const affected = ({ page }) => page.getByRole('list', { name: 'Affected uses' }).getByRole('listitem');

function storedText(home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
}

test('a comparison takes a project, shows its uses, opens one in the editor, and remembers the folder', async ({
  launch,
}) => {
  const version = (n, more) =>
    npmPackage('p', `${n}.0.0`, {
      'index.js': `${more}exports.used = function () {\n  return ${n};\n};\n`,
      'other.js': `exports.idle = function () {\n  return ${n};\n};\n`,
    });
  const sides = [version(1, 'exports.gone = function () {};\n'), version(2, '')];
  const project = folderOf({ 'my app.js': `const p = require('p');\np.gone('a private remark');\np.used();\n` });
  const opened = join(scratchFolder(), 'opened');
  const editor = ['sh', '-c', 'echo "$1" > "$0"', opened, '{file}:{line}'];
  const tare = await launch({ home: folderOf({ 'settings.json': JSON.stringify({ editor }) }) });
  await tare.app.evaluate(
    ({ dialog }, filePaths) => void (dialog.showOpenDialog = async () => ({ filePaths })),
    [project],
  );
  await tare.drop(...sides);
  await tare.page.getByRole('button', { name: 'Does it break your code?' }).click();

  await expect(affected(tare)).toHaveText([
    /breaks.*my app.js:2.*private remark.*index.js:1.*exports.gone/,
    /code changed.*my app.js:3/,
  ]);
  await expect(tare.page.getByText('1 of your 2 uses breaks.')).toBeVisible();
  await expect(tare.page.getByText(/Your code can reach .* No path was found/)).toBeVisible();
  await expectAccessible(tare, 'section:has(.use)');

  await affected(tare).first().getByTitle('Open in your editor').click();
  await expect
    .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'))
    .toBe(`${realpathSync(project)}/my app.js:2\n`);
  await affected(tare).first().getByTitle('Show in the comparison').click();
  await tare.drawn('index.js');
  await tare.app.close();
  expect(storedText(tare.home)).not.toContain('private remark');

  const again = await launch({ home: tare.home });
  await again.drop(...sides);
  await expect(affected(again)).toHaveCount(2);
  rmSync(project, { recursive: true });
  await again.page.getByRole('button', { name: 'Search again' }).click();
  await expect(again.page.getByText(/The project .* cannot be read/)).toBeVisible();
  await again.page.getByRole('button', { name: 'Forget', exact: true }).click();
  await expect(again.page.getByRole('button', { name: 'Does it break your code?' })).toBeVisible();
});

test("a project's queue shows broken uses, gives its comparisons the project, and searches again when reopened", async ({
  launch,
}) => {
  const { registry, before, after } = await upgradeScene();
  const use = `import * as typed from 'typed';\ntyped.b();\n`;
  const folder = branchOf({ 'package-lock.json': before, 'hidden-place.ts': use }, { 'package-lock.json': after });
  const tare = await launch({ env: registry.env });
  await tare.drop(folder);
  await tare.page.getByRole('button', { name: 'A project' }).click();
  await tare.page.getByRole('combobox', { name: 'Compare with' }).selectOption({ label: 'main' });
  await expect(progress(tare)).toHaveText('0 of 5 reviewed');
  await expect(rows(tare)).toHaveText([/hooked/, /typed.*1 error/, /plain/, /fresh/, /gone/]);
  await rows(tare).nth(1).click();
  await expect(affected(tare)).toContainText([
    /breaks The function b is gone.*import\("typed\/index"\).*hidden-place.ts:2/,
  ]);
  await tare.page.keyboard.press('Enter');
  await expect(tare.page.getByRole('list', { name: 'New errors' })).toContainText(/hidden-place.ts:2.*typed.b\(\)/);
  await tare.app.close();
  expect(storedText(tare.home)).not.toContain('hidden-place');

  writeInto(folder, { 'second.ts': use });
  const again = await launch({ home: tare.home, env: registry.env });
  await again.page.getByText('main → working tree').click();
  await expect(rows(again).filter({ hasText: 'typed' })).toContainText('2 errors');
});
