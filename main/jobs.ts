// The window's engine, and what its jobs need of Electron.
import { basename } from 'node:path';
import { app, clipboard, session } from 'electron';
import { openEngine } from '../app/jobs/engine';
import type { ExportFormat } from '../app/model/ipc/review';
import { saveExportAs } from '../app/platform/store/replace-file';
import { WindowJobs } from '../app/jobs/window';
import type { Host } from '../app/jobs/window/host';
import { askForPaths, askWhereToSave } from './file-dialogs';
import { send } from './window';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS: 'socks4', SOCKS5: 'socks5' };

const FILTERS: Record<ExportFormat, Electron.FileFilter> = {
  markdown: { name: 'Markdown', extensions: ['md'] },
  html: { name: 'HTML page', extensions: ['html'] },
  patch: { name: 'Patch', extensions: ['patch'] },
  json: { name: 'JSON', extensions: ['json'] },
};

const host: Host = {
  send,
  askForFolder: async (title) => (await askForPaths({ title, properties: ['openDirectory'] }))[0],
  copyText: (text) => clipboard.writeText(text),

  async saveExport(subject, format, chunks) {
    const stem =
      subject
        .replace(/[^\w.+-]+/g, '-')
        .replace(/^[-.]+/, '')
        .slice(0, 150) || 'comparison';
    const filePath = await askWhereToSave(`${stem}.${FILTERS[format].extensions[0]}`, FILTERS[format]);
    if (filePath === null) return null;
    await saveExportAs(filePath, chunks);
    return basename(filePath);
  },

  // Node knows only the proxy variables, which come first. Chromium knows the system's settings and scripts too.
  async systemProxy(url) {
    if (Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return undefined;
    const [kind = '', address] = (await session.defaultSession.resolveProxy(url)).split(/[ ;]/);
    return SCHEMES[kind] && `${SCHEMES[kind]}://${address}`;
  },
};

export const engine = openEngine({ cwd: process.cwd() });
export const jobs = new WindowJobs(host, app.commandLine.hasSwitch('offline'));
