// Starts Electron with no debugger holding it up, and asks the page afterwards when it was drawn.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { environmentWith, isolation } from '../fixtures/environment';
import { folderOf } from '../fixtures/scratch';

const UNDISTURBED_MS = 1200;

export const emptyApp = () =>
  folderOf({
    'package.json': JSON.stringify({ name: 'empty', main: 'main.js' }),
    'index.html': '<!doctype html><main>Empty</main>',
    'main.js': `const { app, BrowserWindow } = require('electron');
      app.setPath('userData', process.env.TARE_HOME);
      app.once('ready', () => new BrowserWindow({ width: 1280, height: 800 }).loadFile('index.html'));`,
  });

async function debuggerAddress(child) {
  for await (const line of createInterface(child.stderr)) {
    const address = /^DevTools listening on (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error('Electron ended before it opened a window.');
}

/** Milliseconds from the start of the process to each stage. Neither app paints anything before its `main`. */
export async function timeLaunch(app, home) {
  const options = ['--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const env = environmentWith({ ...isolation(), TARE_HOME: home });
  const start = Date.now();
  const child = spawn(process.env.TARE_TEST_ELECTRON, [...options, app], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  try {
    const address = await debuggerAddress(child);
    child.stderr.resume();
    await setTimeout(UNDISTURBED_MS);
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.locator('main').waitFor();
    await page.waitForFunction(() => performance.getEntriesByName('first-contentful-paint').length > 0);
    return await page.evaluate((since) => {
      const origin = performance.timeOrigin - since;
      const [{ responseEnd, domContentLoadedEventEnd }] = performance.getEntriesByType('navigation');
      return {
        'window made': origin,
        'page read': origin + responseEnd,
        'scripts run': origin + domContentLoadedEventEnd,
        drawn: origin + performance.getEntriesByName('first-contentful-paint')[0].startTime,
      };
    }, start);
  } finally {
    child.kill();
    await exited;
  }
}
