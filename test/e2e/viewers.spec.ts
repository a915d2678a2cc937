import { npmPackage } from '../fixtures/archives';
import { oddReleases } from '../fixtures/odd-files';
import { expect, test } from './harness';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('each kind of file has a view that shows its change', async ({ tare }) => {
  const { page } = tare;
  const added = page.locator('.editor-host .editor.modified .view-lines').last();
  const show = async (path) => {
    await tare.row(path).click();
    await expect(page.locator('.selected-file h2')).toHaveText(path);
  };
  await tare.drop(...oddReleases());
  await tare.menu('viewFile');

  await show('app.min.js');
  await expect(page.getByText('both sides were reformatted')).toBeVisible();
  await expect(added.locator('.view-line', { hasText: 'limit2' })).toHaveText(/^\s*var.b=a\+limit2;$/);
  await button(page, 'Raw').click();
  await expect(added).toContainText('return b}function');

  await show('app.min.js.map');
  await expect(added).toContainText('const limit = 2;');
  await show('setup.ps1');
  await expect(added).toContainText('Write-Host 2');
  await show('code.js');
  await expect(added.locator('.unseen')).toHaveText(/U\+200B.×1,200/);

  await show('icon.svg');
  await expect(added).toContainText('<circle r="18"/>');
  await page.keyboard.press('b');
  await expect(page.getByText('40 × 40')).toHaveCount(2);
  await expect(page).not.toHaveTitle('ran');
  await show('retagged.png');
  await expect(page.getByText('The pixels are the same, but the bytes differ.')).toBeVisible();
  await show('logo.png');
  await expect(page.getByText('48 × 48')).toHaveCount(2);
  await expect(page.getByText('The pixels are the same')).toBeHidden();
  await button(page, 'Overlay').click();
  await page.getByRole('slider').fill('1');
  await expect(page.getByAltText('Old version')).toHaveCSS('opacity', '0');

  await show('tool');
  await expect(page.getByText('ELF program or library, 200,000 bytes')).toHaveCount(2);
  await expect(added).toContainText('go1.23.2');
  await button(page, 'Hex').click();
  await expect(page.locator('.hex-row.current')).toContainText('000003e0');
  await page.keyboard.press('n');
  await expect(page.locator('.hex-row.current .hex-digits mark')).toHaveText(['01', '02']);

  await show('inner.jar');
  await show('inner.jar/lib/Main.txt');
  await expect(added).toContainText('version 2');
  await expect(tare.row('inner.jar/same.txt')).toBeHidden();
});

test('search finds changed lines or everything, and leads to them', async ({ tare }) => {
  const { page } = tare;
  const status = page.getByRole('status', { name: 'Search results' });
  const field = page.getByRole('textbox', { name: 'Search all files' });
  await tare.drop(...oddReleases());
  await tare.menu('search');
  await field.fill('needle');
  await expect(status).toHaveText('No match. 4 binary files were not searched.');
  await button(page, 'Everything').click();
  await expect(status).toContainText('1 line in 1 file');
  await field.press('Enter');
  await tare.drawn('same.txt');

  await button(page, 'Regular expression').click();
  await field.fill('f150\\(');
  await expect(status).toContainText('2 lines in 1 file');
  await field.press('Shift+Enter');
  await tare.drawn('app.min.js');
  await expect(page.locator('.editor-host .editor.modified .active-line-number')).toHaveText('601');
  await field.fill('f150(');
  await expect(status).toContainText('Unterminated group');
});

test('a runaway pattern can be cancelled, and delays no file meanwhile', async ({ tare }) => {
  const { page } = tare;
  const status = page.getByRole('status', { name: 'Search results' });
  const field = page.getByRole('textbox', { name: 'Search all files' });
  await tare.drop(
    npmPackage('demo', '1.0.0'),
    npmPackage('demo', '1.0.1', { 'a.txt': 'aa\n', 'b.txt': `${'a'.repeat(60)}!\n` }),
  );
  await tare.menu('search');
  await button(page, 'Regular expression').click();
  await field.fill('^(a+)+$');
  await expect(status).toContainText('1 line in 1 file so far');
  await field.press('Enter');
  await tare.drawn('a.txt');
  await field.press('Escape');
  await expect(status).toContainText('Cancelled');
  await field.fill('!');
  await expect(status).toHaveText('1 line in 1 file.');
  await field.press('Escape');
  await expect(page.locator('.editor-host :focus')).toHaveCount(1);
});
