// Scrolls the All changes page of a very large release, and jumps about in it.
import { launchTare } from '../../fixtures/window';
import { check } from '../measure';
import { fetchPair } from '../packages';
import { rendererMegabytes, taskText, watchTasks } from '../renderer';

const PAIR = 'npm @pulumi/gcp 9.0.0 10.1.0';

const tare = await launchTare();
try {
  const { page } = tare;
  await tare.resize(1280, 800);
  await tare.drop(...(await fetchPair(PAIR)));
  await tare.totals.waitFor({ timeout: 300_000 });
  const longestTask = await watchTasks(tare);
  const loaded = () => page.locator('.page-loading').first().waitFor({ state: 'detached' });
  const scroll = async (steps, pixels) => {
    await page.mouse.move(700, 400);
    for (let step = 0; step < steps; step++) await page.mouse.wheel(0, pixels);
    await loaded();
  };

  await tare.menu('viewChanges');
  await page.keyboard.press('j');
  await page.locator('.line-text :is(.keyword, .string, .comment)').first().waitFor({ timeout: 120_000 });
  console.log(`        ${PAIR}: ${await tare.totals.textContent()}`);
  console.log(`        opening the page and loading the grammars: longest task ${taskText(await longestTask())}`);

  await scroll(150, 300);
  const bar = await page.locator('.changes .scroll-bar.y').boundingBox();
  for (const part of [0.2, 0.4, 0.6, 0.8, 0.9, 0.97]) {
    await page.mouse.click(bar.x + 6, bar.y + bar.height * part);
    await loaded();
    await scroll(20, -300);
  }
  await page.getByRole('region', { name: 'All changes' }).press('End');
  await loaded();
  const last = await page.locator('[data-file]').last().getAttribute('data-file');
  await page.locator('[role=tree]').evaluate((tree) => tree.scrollTo(0, tree.scrollHeight));
  await tare.row(last).waitFor();
  const isLast = (await page.getByRole('treeitem').last().getAttribute('data-path')) === last;
  await scroll(30, -300);

  const [task, megabytes] = [await longestTask(), await rendererMegabytes(tare)];
  check(isLast, `End reaches the last file, ${last}`);
  check(task <= 100, `scrolling and jumping: longest renderer task ${taskText(task)} (at most 100)`);
  check(megabytes < 600, `renderer memory: ${megabytes} MB (under 600)`);
} finally {
  await tare.app.close();
}
