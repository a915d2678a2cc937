import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { type IpcMainInvokeEvent, type WebPreferences, app, protocol, session } from 'electron';
import { builtPath } from '../app/platform/paths';

const SCHEME = 'tare-app';
const ORIGIN = `${SCHEME}://page`;
export const PAGE_URL = `${ORIGIN}/index.html`;

/** Monaco sets styles inline. Images of a package are drawn from data or blob addresses. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
};

export const WEB_PREFERENCES: WebPreferences = {
  preload: builtPath('node', 'preload.cjs'),
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  // The spell checker would download dictionaries.
  spellcheck: false,
};

async function servePage(request: Request): Promise<Response> {
  const file = /^\/((?:assets\/)?\w[\w.-]*)$/.exec(new URL(request.url).pathname)?.[1];
  const type = MEDIA_TYPES[extname(file ?? '')];
  const body = file && type ? await readFile(builtPath('renderer', file)).catch(() => null) : null;
  if (!body || !type) return new Response(null, { status: 404 });
  return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
}

/** Call it before the app is ready. */
export function harden(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  });
  app.once('ready', () => {
    protocol.handle(SCHEME, servePage);
    const pages = session.defaultSession;
    pages.setPermissionRequestHandler((_, permission, answer) => answer(permission === 'clipboard-sanitized-write'));
    pages.setPermissionCheckHandler((_, permission) => permission === 'clipboard-sanitized-write');
    pages.on('will-download', (event) => event.preventDefault());
    // Downloads are made by Node in this process, so Chromium itself needs no network and no files.
    const urls = ['http', 'https', 'ws', 'wss'].map((scheme) => `${scheme}://*/*`);
    pages.webRequest.onBeforeRequest({ urls: [...urls, 'file:///*'] }, (_, answer) => answer({ cancel: true }));
  });
}

export function isFromOurPage({ senderFrame }: IpcMainInvokeEvent): boolean {
  return senderFrame?.parent === null && senderFrame.origin === ORIGIN;
}
