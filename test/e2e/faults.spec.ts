import { join } from 'node:path';
import { npmPackage } from '../fixtures/archives';
import { killRepeatedly } from '../fixtures/kills';
import { saved } from '../fixtures/scratch';
import { expect, test } from './harness';

const sides = (name) => ['1.0.0', '2.0.0'].map((version) => npmPackage(name, version));

test('a worker that dies gets a message, and the comparison can be tried again', async ({ tare }) => {
  await tare.app.evaluate(() => {
    globalThis.workers = [];
    process.on('worker', (worker) => globalThis.workers.push(worker));
  });
  // The first comparison may get a worker that was started before anyone listened.
  for (const name of ['first', 'second']) {
    await tare.drop(...sides(name));
    await expect(tare.page.getByRole('heading', { level: 1 })).toContainText(name);
    await expect(tare.totals).toContainText('1 file');
  }
  await tare.app.evaluate(() => Promise.all(globalThis.workers.map((worker) => worker.terminate())));
  await expect(tare.page.getByRole('alert').first()).toContainText('stopped unexpectedly');
  await tare.page.getByRole('button', { name: 'Try again' }).click();
  await expect(tare.totals).toContainText('1 file');
});

test('a page that crashes comes back, says so, and has its history', async ({ tare }) => {
  await tare.drop(...sides('kept'));
  await tare.totals.waitFor();
  // Playwright cannot use a page again once it has crashed, so the main process reads it.
  const inPage = (script) =>
    tare.app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      script,
    );
  await tare.app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const loaded = new Promise((resolve) => webContents.once('did-finish-load', resolve));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await loaded;
  });
  await expect.poll(() => inPage('document.body.innerText')).toMatch(/kept[^]*The window stopped unexpectedly/);
});

test('a data folder that cannot be written gets a message, and files still compare', async ({ launch }) => {
  const tare = await launch({ home: join(saved('file', ''), 'home') });
  await expect(tare.page.getByRole('alert').first()).toContainText(/home.*a part of the path is not a folder/);
  await tare.drop(...sides('demo'));
  await expect(tare.totals).toContainText('1 file');
});

test('what was shown as saved survives a kill', async () => {
  const { losses, saved: confirmed } = await killRepeatedly(6);
  expect(losses).toEqual([]);
  expect(confirmed).toBeGreaterThan(0);
});
