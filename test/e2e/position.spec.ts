import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomBelow } from '../fixtures/folds';
import { demoRegistry } from '../fixtures/published';
import { longText, notePlace, readingPair, selectedPath, settled, typeNote } from '../fixtures/reading';
import { nextRequest, stopServers } from '../fixtures/registry-server';
import { scratchFolder } from '../fixtures/scratch';
import { expect, shareWindow, test } from './harness';

let registry;
const shared = shareWindow(async () => ({ env: ({ registry } = await demoRegistry()).registry.env }));
test.afterAll(stopServers);

const VIEW_NAMES = { viewOverview: 'Overview', viewChanges: 'All changes', viewFile: 'File' };
const press = async (...keys) => {
  for (const key of keys) await shared.tare.page.keyboard.press(key);
};
const section = (path) => shared.tare.page.locator(`[data-file="${path}"]`);
const editor = (side) => shared.tare.page.locator(`.editor-host .editor.${side}`);

async function show(view) {
  await shared.tare.menu(view);
  await shared.tare.page.getByRole('tab', { name: VIEW_NAMES[view], selected: true }).waitFor();
  await settled(shared.tare);
}

async function select(path) {
  await shared.tare.row(path).click();
  await settled(shared.tare);
}

/** Side by side, without wrapping. Each name gives other contents, so no test sees another's marks. */
async function open(name, view, pair = readingPair(name)) {
  const { tare } = shared;
  await tare.drop(...pair);
  await expect(tare.page.getByRole('heading', { level: 1 })).toContainText(name);
  await expect(tare.page.getByRole('status', { name: 'Files viewed' })).toContainText('folded');
  for (const [label, isOn] of Object.entries({ 'Side by Side': true, Wrap: false, 'Ignore Whitespace': false })) {
    const button = tare.page.getByRole('button', { name: label });
    if ((await button.getAttribute('aria-pressed')) !== String(isOn)) await button.click();
  }
  await show(view);
  return tare;
}

test('the views share one line and Whole file, and keep the focus', async () => {
  const tare = await open('shared', 'viewChanges');
  const { page } = tare;
  await select('long.txt');
  await press('n', 'n', 'n', 'n', 'n');
  for (const key of ['i', 'e', 's', 's', 'i']) {
    await press(key);
    await settled(tare);
    await expect(page.locator('.page-row.cursor')).toContainText('at 240');
    await expect(page.locator('.page-row.cursor')).toBeInViewport();
  }
  await press('o');
  await expect(editor('modified').locator('.active-line-number')).toHaveText('240');
  await expect(page.locator('.editor-host :focus')).toHaveCount(1);
  await expect(page.getByRole('button', { name: 'Show Whole File' })).toHaveAttribute('aria-pressed', 'true');
  await press('n', 'e', 'i');
  await expect.poll(() => notePlace(tare)).toBe('long.txt new line 280');
  await show('viewChanges');
  await expect(page.locator('.page-row.cursor')).toContainText('at 280');
  await expect(page.locator('.page-row.cursor')).toBeInViewport();
  await press('ControlOrMeta+3');
  await expect(page.locator('.editor-host :focus')).toHaveCount(1);

  // The old side wraps again after the inline layout and after an added file.
  await select('fresh.txt');
  await select('other.txt');
  await press('w', 's', 's');
  const wrapped = (side) => editor(side).locator('.view-line', { hasText: /and.on/ });
  await expect.poll(() => wrapped('original').count()).toBeGreaterThan(4);
});

test('a key acts on the line in sight while another view of its file is drawn', async () => {
  const tare = await open('redrawn', 'viewFile');
  const { page } = tare;
  await select('long.txt');
  // Each key comes in the instant between the new view's arrival and its drawing.
  for (const key of ['n', 'c']) {
    await page.locator('.editor-host').evaluate((host, pressed) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        host.dispatchEvent(new KeyboardEvent('keydown', { key: pressed, bubbles: true }));
      });
      observer.observe(host, { attributeFilter: ['data-drawn'] });
    }, key);
    await press('i');
    await settled(tare);
  }
  await expect(page.getByRole('dialog', { name: 'Note' }).getByRole('heading')).toHaveText('long.txt new line 80');
  await press('Escape');
});

test('commands act on what is in view, and each file starts at its left edge', async () => {
  const tare = await open('sight', 'viewChanges');
  const { page } = tare;
  await select('other.txt');
  await page.getByRole('region', { name: 'All changes' }).focus();
  await press('Home', 'v');
  expect(await selectedPath(tare)).toBeNull();
  await expect(page.locator('.page-intro')).not.toHaveClass(/cursor/);
  await select('long.txt');
  await press('v');
  await expect(page.locator('.tree-viewed')).toHaveCount(1);
  await expect(tare.row('long.txt').getByLabel('viewed')).toBeVisible();

  await settled(tare);
  const region = page.getByRole('region', { name: 'All changes' });
  await region.focus();
  await expect(async () => {
    await press('ArrowRight');
    await expect(region).not.toHaveCSS('--shift', '0px', { timeout: 200 });
  }).toPass();
  await press('k');
  await expect(region).toHaveCSS('--shift', '0px');
  expect(await notePlace(tare)).toBe('long.txt the whole file');
  await press('Enter');
  await expect(section('long.txt').getByText('new40')).toBeInViewport();

  await press('j', 'v');
  for (let left = 6; left > 0; left--) await press('v');
  await expect(page.getByRole('status', { name: 'Files viewed' })).toHaveText(/^(\d)\/\1 viewed, 1 folded$/);
});

test('a copy holds every selected line of one side, drawn or not', async () => {
  const tare = await open('copy', 'viewChanges');
  const line = (text) => section('long.txt').locator('code', { hasText: text }).last();
  const all = longText('new').split('\n');
  await select('long.txt');
  await press('s');
  await line(/^same at 37$/).click({ position: { x: 0, y: 8 } });
  await line(/^same at 323$/).click({ position: { x: 0, y: 8 }, modifiers: ['Shift'] });
  await press('ControlOrMeta+c');
  await expect.poll(tare.clipboard).toBe(`${all.slice(36, 322).join('\n')}\n`);
  await press('ControlOrMeta+a', 'ControlOrMeta+c');
  await expect.poll(async () => (await tare.clipboard()).trimEnd()).toBe(`${longText('new')}copy`);
});

test('Ctrl+F searches, and the match in a minified file is marked and in sight', async () => {
  const { page } = await open('search', 'viewChanges');
  await press('ControlOrMeta+f');
  await page.getByLabel('Search all files', { exact: true }).fill('needle');
  await page.locator('.hits button').last().click();
  const found = page.locator('.view:not([inert]) .found');
  await expect(found).toHaveText('needle');
  await expect(found).toBeInViewport();
  await section('app.min.js').getByRole('button', { name: 'Raw' }).click();
  await page.locator('.hits button').last().click();
  await expect(found).toBeInViewport();
  await show('viewFile');
  await expect(found).toHaveText('needle');
  await expect(found).toBeInViewport();
});

test('a small window cuts off no control, and folded lines stay readable', async () => {
  const tare = await open('small', 'viewChanges');
  const { page } = tare;
  await select('comment.js');
  await expect(section('comment.js')).toContainText('2 folded lines');
  await expect(section('comment.js')).not.toContainText('// new');
  await tare.resize(900, 600);
  await select('app.min.js');
  await section('app.min.js').getByRole('button', { name: 'Raw' }).click();
  await expect(page.getByRole('button', { name: 'Show more' }).last()).toBeInViewport({ ratio: 1 });
  await show('viewFile');
  await expect(page.getByRole('button', { name: 'Show Whole File' })).toBeInViewport({ ratio: 1 });
  await select('comment.js');
  await expect(editor('modified').locator('.folded-text').first()).toHaveCSS('opacity', '1');
  await tare.resize(760, 600);
  await expect.poll(async () => (await page.locator('.editor-host').boundingBox()).width).toBeGreaterThan(500);
  await tare.resize(1280, 800);
});

test('Back finds the Overview as it was left, also from a dependency', async () => {
  const tare = await open('overview', 'viewOverview');
  const { page } = tare;
  const rows = page.getByRole('list', { name: 'Dependencies' }).getByRole('listitem');
  const scroll = () => page.locator('.overview').evaluate((pane) => Math.round(pane.scrollTop));
  await rows.getByRole('button', { name: 'Show 6 more' }).click();
  await expect(rows.nth(6).locator(':focus')).toHaveCount(1);
  await rows.last().evaluate((row) => row.scrollIntoView({ block: 'center' }));
  const left = await scroll();
  expect(left).toBeGreaterThan(0);
  await rows.last().getByRole('button').last().click();
  await tare.drawn('package.json');
  await press(process.platform === 'darwin' ? 'Meta+[' : 'Alt+ArrowLeft');
  await expect(rows).toHaveCount(12);
  expect(await scroll()).toBe(left);

  await page.getByRole('button', { name: 'Compare demo' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('demo');
  const click = async (button) => {
    for (const type of ['mousePressed', 'mouseReleased'])
      await tare.protocol.send('Input.dispatchMouseEvent', { type, button, x: 600, y: 10 });
  };
  await click('back');
  await expect(rows).toHaveCount(12);
  await expect.poll(scroll).toBe(left);
  await click('forward');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('demo');
});

test('a seeded walk keeps the position, and changes only what is selected', async () => {
  const tare = await open('walk', 'viewChanges');
  const { page } = tare;
  const random = randomBelow(Number(process.env.TARE_WALK_SEED ?? 1));
  const marked = () =>
    page
      .locator('[role=treeitem]:has(.tree-viewed)')
      .evaluateAll((rows) => rows.map(({ dataset }) => dataset.path).toSorted());
  const notes = new Map();
  let [view, viewed] = ['viewChanges', []];

  const toggle = (key) => () => press(key);
  const keeping = {
    layout: toggle('s'),
    wrap: toggle('w'),
    whole: toggle('e'),
    whitespace: toggle('i'),
    otherView: () => show((view = view === 'viewFile' ? 'viewChanges' : 'viewFile')),
    async overviewAndBack() {
      await show('viewOverview');
      await tare.menu('back');
      await page.getByRole('tab', { name: VIEW_NAMES[view], selected: true }).waitFor();
    },
    async note(place, step) {
      notes.set(place, `Note ${step}`);
      await typeNote(tare, notes.get(place));
    },
    async lateAnswer() {
      const asked = nextRequest(registry);
      await tare.menu('findPackage');
      await tare.find(`npm:late${random(1e6)}@1.0.0`);
      const response = await asked;
      await tare.menu('back');
      await page.getByRole('status', { name: 'Files viewed' }).getByText('folded').waitFor();
      response.writeHead(404).end();
    },
  };
  const moving = {
    nextChange: toggle('n'),
    previousChange: toggle('p'),
    file: () => select(['long.txt', 'other.txt', 'gone.txt', 'app.min.js', 'image.png'][random(5)]),
    async mark() {
      const path = await selectedPath(tare);
      viewed = viewed.includes(path) ? viewed.filter((each) => each !== path) : [...viewed, path].toSorted();
      await press('v');
    },
  };

  const actions = Object.entries({ ...keeping, ...moving });
  const taken = [];
  await select('long.txt');
  await press('n', 'n');
  let place = await notePlace(tare);
  for (let step = 0, left = []; step < Number(process.env.TARE_WALK_STEPS ?? 24); step++) {
    // Every action comes once in each round.
    if (left.length === 0) left = [...actions];
    const [name, act] = left.splice(random(left.length), 1)[0];
    taken.push(`${name} at ${place} in ${view}`);
    await act(place, step);
    const now = await notePlace(tare);
    // A collapsed file has no line to write on.
    const isWhole = viewed.includes(await selectedPath(tare)) && `${place}${now}`.includes('the whole file');
    const [got, expected] = [now, place].map((text) => (isWhole ? text.split(' ')[0] : text));
    if (name in keeping) expect(got, taken.join('\n')).toBe(expected);
    expect(await marked(), taken.join('\n')).toEqual(viewed);
    place = now;
  }
  await press('r');
  const listed = await page.getByRole('list', { name: 'Notes' }).getByRole('listitem').allTextContents();
  expect(listed.toSorted()).toEqual([...notes].map((entry) => entry.join('')).toSorted());
  await press('Escape');
});

test('a note goes on the line that was meant, and can be seen and reached after a restart', async () => {
  const pair = readingPair('notes');
  let tare = await open('notes', 'viewFile', pair);
  const note = (text) => tare.page.locator('.view:not([inert]) :is(.inline-note, .note-card)', { hasText: text });
  await select('image.png');
  await typeNote(tare, 'On the image');
  await select('gone.txt');
  await tare.page
    .locator('.editor-host .view-line', { hasText: /farewell.3/ })
    .last()
    .click();
  expect(await notePlace(tare)).toBe('gone.txt old line 4');
  await select('inner.zip');
  await select('inner.zip/deep.txt');
  await typeNote(tare, 'In the archive');
  await select('other.txt');
  await typeNote(tare, 'After a long line');
  await expect(note('After a long line')).toBeInViewport({ ratio: 1 });

  await select('long.txt');
  await press('e');
  await editor('modified')
    .locator('.view-line', { hasText: /same.at.30$/ })
    .click();
  await typeNote(tare, 'In a hidden region');
  await press('e', 's');
  await editor('modified').locator('.view-line', { hasText: 'old40' }).click();
  await typeNote(tare, 'On a removed line');
  await press('r');
  await tare.page.getByLabel('Reason').fill('Not decided');
  await press('Escape');

  tare = await shared.restart();
  await tare.drop(...pair);
  await tare.page.getByRole('status', { name: 'Files viewed' }).waitFor();
  for (const [place, text] of [
    ['inner.zip/deep.txt new line 2', 'In the archive'],
    ['long.txt new line 30', 'In a hidden region'],
    ['image.png the whole file', 'On the image'],
    ['long.txt old line 40', 'On a removed line'],
  ]) {
    await tare.menu('giveVerdict');
    await expect(tare.page.getByLabel('Reason')).toHaveValue('Not decided');
    await tare.page
      .getByRole('listitem')
      .filter({ hasText: place + text })
      .click();
    await expect(note(text)).toBeInViewport();
  }
});

test('the links of an HTML export lead to their files', async () => {
  const tare = await open('export', 'viewChanges');
  const filePath = join(scratchFolder(), 'page.html');
  await tare.app.evaluate(({ dialog }, answer) => (dialog.showSaveDialog = async () => answer), { filePath });
  await tare.menu('exportHtml');
  await tare.page.getByText('Saved page.html').waitFor();
  const misses = await tare.app.evaluate(
    async ({ BrowserWindow }, html) => {
      const window = new BrowserWindow({ width: 800, height: 300, webPreferences: { partition: 'export' } });
      await window.loadURL(`data:text/html;base64,${html}`);
      const result = await window.webContents.executeJavaScript(`(async () => {
      document.body.style.paddingBottom = '100vh';
      const misses = [];
      for (const link of [...document.links].reverse()) {
        document.getElementById(link.hash.slice(1)).scrollIntoView();
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
        misses.push(Math.abs(document.getElementById(link.hash.slice(1)).getBoundingClientRect().top));
      }
      return misses;
    })()`);
      window.destroy();
      return result;
    },
    readFileSync(filePath, 'base64'),
  );
  expect(misses.length).toBeGreaterThan(6);
  expect(Math.max(...misses)).toBeLessThan(2);
});
