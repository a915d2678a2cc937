import { pathToFileURL } from 'node:url';
import { npmPackage } from '../fixtures/archives';
import { serve, stopServers } from '../fixtures/registry-server';
import { expect, test } from './harness';

test.afterEach(stopServers);

test('the page cannot open a path that the user did not choose', async ({ tare }) => {
  const path = npmPackage('secret', '1.0.0');
  const answers = await tare.page.evaluate(
    async ([file, url]) => {
      const compare = (side) => window.tare.call('compare', { comparison: 99, old: side, new: side, ordered: true });
      const failure = new Promise((resolve) =>
        window.tare.listen((name, payload) => name === 'comparison' && resolve(payload.events)),
      );
      const read = (address) =>
        fetch(address).then(
          () => 'read',
          () => 'refused',
        );
      return {
        byToken: (await compare({ kind: 'chosen', token: file, label: file })).error ?? (await failure),
        byPath: (await compare({ path: file })).error,
        unknownCall: (await window.tare.call('constructor', file)).error,
        madeUpFile: (await window.tare.drop([new File([], file)])).error,
        bareString: await Promise.try(() => window.tare.drop([file])).catch(() => 'refused'),
        fetched: [await read(url), await read('/..%2f..%2fpackage.json')],
        node: [typeof require, typeof process],
      };
    },
    [path, pathToFileURL(path).href],
  );
  expect(answers).toEqual({
    byToken: expect.stringContaining('not chosen in this window'),
    byPath: expect.stringContaining('not part of the contract'),
    unknownCall: expect.stringContaining('not part of the contract'),
    madeUpFile: expect.stringContaining('not a file on disk'),
    bareString: 'refused',
    fetched: ['refused', 'refused'],
    node: ['undefined', 'undefined'],
  });
  tare.problems.length = 0;
});

test('the page can neither reach the network nor navigate away', async ({ tare }) => {
  const server = await serve((_, response) => response.end('<p>elsewhere</p>'));
  const address = tare.page.url();
  const tryEverything = (origin) => {
    const loads = (element) =>
      new Promise((resolve) =>
        Object.assign(element, { onload: () => resolve(true), onerror: () => resolve(false), src: origin }),
      );
    const socket = () =>
      new Promise((resolve) =>
        Object.assign(new WebSocket(origin.replace('http', 'ws')), {
          onopen: () => resolve(true),
          onerror: () => resolve(false),
        }),
      );
    return Promise.all([
      fetch(origin, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
      loads(new Image()),
      Promise.try(socket).catch(() => false),
      window.open(origin) !== null,
    ]);
  };
  expect(await tare.page.evaluate(tryEverything, server.origin)).toEqual([false, false, false, false]);

  // The second wall holds by itself, with the page's policy switched off.
  await tare.protocol.send('Page.setBypassCSP', { enabled: true });
  await tare.page.reload();
  expect(await tare.page.evaluate(tryEverything, server.origin)).toEqual([false, false, false, false]);

  const urlAfterNavigating = await tare.app.evaluate(async ({ BrowserWindow }, origin) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const attempt = new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
    await webContents.executeJavaScript(`location.href = ${JSON.stringify(origin)}`);
    return [await attempt, webContents.getURL(), BrowserWindow.getAllWindows().length];
  }, server.origin);
  expect(urlAfterNavigating).toEqual([true, address, 1]);
  expect(server.requests).toEqual([]);
  tare.problems.length = 0;
});
