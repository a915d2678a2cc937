import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage, zip } from '../fixtures/archives';
import { randomBelow } from '../fixtures/folds';
import { demoRegistry } from '../fixtures/published';
import {
  copied,
  dragBetween,
  highlightedLines,
  longText,
  notePlace,
  readingPair,
  selectedPath,
  settled,
  typeNote,
} from '../fixtures/reading';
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

/** A point at the start of an element, or so many pixels into it. */
async function pointIn(locator, x = 1) {
  const box = await locator.boundingBox();
  return { x: box.x + x, y: box.y + Math.min(10, box.height / 2) };
}
const editorLine = (text) => shared.tare.page.locator('.editor-host .view-line', { hasText: text }).last();
const linesOf = (text) =>
  text
    .replaceAll(/[^\S\n]/g, '')
    .split('\n')
    .filter(Boolean);

async function expectCopy(text) {
  expect(await highlightedLines(shared.tare)).toEqual(linesOf(text));
  expect(await copied(shared.tare)).toBe(text);
}

test('a copy from All changes is what is highlighted, and only that', async () => {
  const tare = await open('copy', 'viewChanges');
  const line = (text) => section('long.txt').locator('code', { hasText: text }).last();
  const drag = async (from, to, x) => dragBetween(tare, await pointIn(from), await pointIn(to, x));
  await select('long.txt');
  await drag(line(/^new40 /), section('long.txt').locator('.page-gap').nth(1), 700);
  expect((await copied(tare)).trimEnd()).toBe('new40 at 40\nsame at 41\nsame at 42\nsame at 43');
  await drag(line(/^same at 43$/), line(/^same at 78$/));
  await expectCopy('same at 43\nsame at 77\n');

  await press('s');
  await drag(line(/^same at 39$/), line(/^same at 42$/));
  await expectCopy('same at 39\nnew40 at 40\nsame at 41\n');
  await drag(line(/^old40 /), line(/^same at 42$/));
  await expectCopy('old40 at 40\nsame at 41\n');
  await line(/^old40 /).click({ clickCount: 3 });
  expect((await copied(tare)).trimEnd()).toBe('old40 at 40');

  // Its start has left the document by the time that its end is chosen.
  await press('e');
  await line(/^same at 37$/).click({ position: { x: 0, y: 8 } });
  await press('n', 'n', 'n', 'n', 'n', 'n', 'n', 'n');
  await expect(line(/^same at 37$/)).toHaveCount(0);
  await line(/^same at 323$/).click({ position: { x: 0, y: 8 }, modifiers: ['Shift'] });
  expect(await copied(tare)).toBe(`${longText('new').split('\n').slice(36, 322).join('\n')}\n`);
  await press('p', 'p', 'p', 'p', 'p', 'p', 'p', 'p');
  await expect.poll(async () => (await highlightedLines(tare))[0]).toBe('sameat37');

  await press('e');
  await select('long.txt');
  await press('ControlOrMeta+a');
  await expect.poll(() => highlightedLines(tare)).toContain('sameat20');
  expect((await copied(tare)).trimEnd()).toBe(`${longText('new')}copy`);

  await select('inner.zip');
  const hash = section('inner.zip').getByText('SHA-256').last();
  await hash.click({ clickCount: 3 });
  expect((await copied(tare)).trim()).toBe(await hash.textContent());
});

test('in the editor, removed lines read like any others', async () => {
  const tare = await open('removed', 'viewFile');
  const { page } = tare;
  const matches = page.locator('.find-widget.visible .matchesCount');
  await select('gone.txt');
  await press('ControlOrMeta+a');
  await expectCopy('removed\nfarewell 1\nfarewell 2\nfarewell 3\nfarewell 4\nfarewell 5\n');
  await editorLine(/farewell.1/).click();
  await press('ArrowDown', 'ArrowDown', 'ArrowUp');
  expect(await notePlace(tare)).toBe('gone.txt old line 3');
  await press('ControlOrMeta+f');
  await page.keyboard.type('farewell 5');
  await expect(matches).toHaveText('1 of 1');
  await press('Escape');
  expect(await notePlace(tare)).toBe('gone.txt old line 6');

  await select('long.txt');
  await press('s');
  await settled(tare);
  await editorLine(/same.at.39/).click();
  for (const place of ['old line 40', 'new line 40', 'new line 41']) {
    await press('ArrowDown');
    expect(await notePlace(tare)).toBe(`long.txt ${place}`);
  }
  await editorLine('old40').click({ clickCount: 3, position: { x: 20, y: 10 } });
  await expectCopy('old40 at 40\n');
  await dragBetween(tare, await pointIn(editorLine(/same.at.39/)), await pointIn(editorLine(/same.at.42/)));
  await expectCopy('same at 39\nnew40 at 40\nsame at 41\n');
  await dragBetween(tare, await pointIn(editorLine(/same.at.43/)), await pointIn(editorLine(/same.at.78/)));
  await expectCopy('same at 43\nsame at 77\n');

  await press('ControlOrMeta+Shift+f');
  await page.getByLabel('Search all files', { exact: true }).fill('old280');
  await page.locator('.hits button').first().click();
  await expect(page.locator('.editor-host .found')).toHaveText('old280');
  await expect(page.locator('.editor-host .found')).toBeInViewport();
  await page.getByRole('button', { name: 'Close search' }).click();
  await press('ArrowDown');
  expect(await notePlace(tare)).toBe('long.txt new line 280');
});

test('a selection shows on an added line, and the keyboard follows a change that only removes', async () => {
  const kept = (from) => Array.from({ length: 20 }, (_, at) => `kept ${from + at}\n`).join('');
  const side = (version, first, second) =>
    npmPackage('shown', version, { 'a.txt': `${first}\n${kept(0)}${second}${kept(20)}`, 'b.js': `// ${version}\n` });
  const pair = [side('1.0.0', 'before', 'one\ntwo\n'), side('1.0.1', 'a line that is added', '')];
  const tare = await open('shown', 'viewFile', pair);
  await select('a.txt');
  for (const layout of ['side by side', 'inline']) {
    await editorLine(/is.added/).click();
    const clip = { ...(await pointIn(editorLine(/is.added/), 10)), width: 60, height: 4 };
    const plain = await tare.page.screenshot({ clip });
    await press('Home', 'Shift+End');
    await expectCopy('a line that is added');
    expect((await tare.page.screenshot({ clip })).equals(plain), layout).toBe(false);
    await press('n', 'ArrowDown');
    expect(await notePlace(tare)).toBe('a.txt old line 23');
    await press('p', 'p', 's');
    await settled(tare);
  }
});

test('a typed word never runs as commands', async () => {
  const tare = await open('typed', 'viewFile');
  const { page } = tare;
  const settings = () => page.locator('.views > .bar [aria-pressed=true]').count();
  const before = await settings();
  // The keys do not wait for the file to be drawn.
  for (const path of ['long.txt', 'app.min.js', 'gone.txt']) {
    await tare.row(path).click();
    await press('ControlOrMeta+f');
    await page.keyboard.type('view');
    await expect(page.locator('.find-widget.visible :focus')).toHaveValue('view');
    await press('Escape');
  }
  await tare.row('other.txt').click();
  await page.keyboard.type('cview');
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('view');
  await press('Escape');
  await select('image.png');
  await press('ControlOrMeta+f');
  await page.keyboard.type('view');
  await expect(page.getByLabel('Search all files', { exact: true })).toHaveValue('view');
  await page.getByRole('button', { name: 'Close search' }).click();
  await expect(page.locator('.tree-viewed')).toHaveCount(0);
  expect(await settings()).toBe(before);
});

for (const view of ['viewChanges', 'viewFile']) {
  test(`${VIEW_NAMES[view]} keeps its line through a resize, and gets the keys back from a dialog`, async () => {
    const tare = await open(`kept-${view.toLowerCase()}`, view);
    const { page } = tare;
    const current = page.locator('.page-row.cursor, .editor-host .modified .active-line-number');
    await select('long.txt');
    await press('?');
    await page.getByRole('dialog').waitFor();
    await press('Escape', 'ArrowDown');
    expect(await notePlace(tare)).toBe('long.txt new line 41');

    await press('w', 'e', 'n', 'n', 'ArrowDown', 'ArrowUp');
    for (const size of [
      [760, 500],
      [1280, 800],
    ]) {
      await tare.resize(...size);
      await page.waitForTimeout(300);
      await expect(current).toBeInViewport();
      expect(await notePlace(tare)).toBe('long.txt new line 120');
    }
  });
}

test('Hex keeps its offset and takes the keys, and a role is ticked with an inner archive open', async () => {
  const bytes = (seed) => Buffer.from(Array.from({ length: 9000 }, (_, at) => (at === 40 ? seed : at % 7)));
  const side = (version, seed) =>
    npmPackage('bytes', version, { 'a.bin': bytes(seed), 'b.js': `// ${seed}\n`, 'c.zip': zip({ 'd.txt': version }) });
  const tare = await open('bytes', 'viewFile', [side('1.0.0', 8), side('1.0.1', 9)]);
  const { page } = tare;
  const firstOffset = page.locator('.hex-offset').nth(1);
  await select('a.bin');
  await page.getByRole('button', { name: 'Hex', exact: true }).click();
  await expect(page.locator('.hex-row.current')).toBeVisible();
  await press('PageDown');
  await expect(firstOffset).toHaveText('00000100');
  await select('c.zip');
  await tare.row('c.zip/d.txt').waitFor();
  await select('a.bin');
  await expect(firstOffset).toHaveText('00000100');

  for (const isViewed of ['true', 'false']) {
    for (const tick of await page.locator('.group-viewed').all()) {
      await tick.click();
      await expect(tick).toHaveAttribute('aria-pressed', isViewed);
    }
    await expect(tare.row('c.zip').getByLabel('viewed')).toHaveCount(isViewed === 'true' ? 1 : 0);
  }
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
  let [view, viewed, copies] = ['viewChanges', [], 0];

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
    async resize() {
      await tare.resize(
        ...[
          [760, 520],
          [1000, 640],
          [1280, 800],
        ][random(3)],
      );
      await page.waitForTimeout(200);
    },
    async typing() {
      await press('ControlOrMeta+f');
      // Its letters are commands, and no file holds it.
      await page.keyboard.type('viewjks');
      await expect(page.locator(':is(input, textarea):focus')).toHaveValue('viewjks');
      const close = page.getByRole('button', { name: 'Close search' });
      await ((await close.isVisible()) ? close.click() : press('Escape'));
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
    async removedFile() {
      await select('gone.txt');
      if (viewed.includes('gone.txt') && view === 'viewChanges') return;
      await press('ControlOrMeta+a');
      await expectCopy('walk\nfarewell 1\nfarewell 2\nfarewell 3\nfarewell 4\nfarewell 5\n');
    },
    async selection() {
      await select(['long.txt', 'other.txt', 'gone.txt'][random(3)]);
      const points = await page.evaluate(() => {
        const lines = document.querySelectorAll('.view:not([inert]) :is(.line-text > code, .view-line)');
        return [...lines]
          .map((line) => ({ line, box: line.getBoundingClientRect() }))
          .flatMap(({ line, box }) => [3, 30].map((x) => ({ line, x: box.x + x, y: box.y + 10 })))
          .filter(({ line, x, y }) => line.contains(document.elementFromPoint(x, y)) && y < innerHeight - 60)
          .filter(({ line, y }) => y > line.closest('.page, .editor-host').getBoundingClientRect().top + 30)
          .map(({ x, y }) => ({ x, y }));
      });
      if (points.length === 0) return;
      await dragBetween(tare, points[random(points.length)], points[random(points.length)]);
      // The page cuts a long line short, and says so.
      const start = (lines) => lines.join('').slice(0, 1500);
      const highlighted = start(await highlightedLines(tare));
      if (highlighted === '') return;
      expect(start(linesOf(await copied(tare))), taken.join('\n')).toBe(highlighted);
      copies++;
    },
    async mark() {
      const path = await selectedPath(tare);
      viewed = viewed.includes(path) ? viewed.filter((each) => each !== path) : [...viewed, path].toSorted();
      await press('v');
    },
  };

  const actions = Object.entries({ ...keeping, ...moving, selectionAgain: moving.selection });
  const taken = [];
  await select('long.txt');
  await press('n', 'n');
  let place = await notePlace(tare);
  for (let step = 0, left = []; step < Number(process.env.TARE_WALK_STEPS ?? 2 * actions.length); step++) {
    // Every action comes once in each round.
    if (left.length === 0) left = [...actions];
    const [name, act] = left.splice(random(left.length), 1)[0];
    taken.push(`${name} at ${place} in ${view}`);
    await act(place, step);
    const now = await notePlace(tare);
    // A collapsed or fully folded file has no line to write on.
    const isWhole =
      [...viewed, 'comment.js'].includes(await selectedPath(tare)) && `${place}${now}`.includes('the whole file');
    const [got, expected] = [now, place].map((text) => (isWhole ? text.split(' ')[0] : text));
    if (name in keeping) expect(got, taken.join('\n')).toBe(expected);
    expect(await marked(), taken.join('\n')).toEqual(viewed);
    place = now;
  }
  expect(copies).toBeGreaterThan(0);
  await tare.resize(1280, 800);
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
