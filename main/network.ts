import { app, session } from 'electron';
import type { Options } from '../app/registry/catalogue';
import { folders } from '../app/runtime/folders';
import { readSettings } from '../app/store/settings-file';

const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS: 'socks4', SOCKS5: 'socks5' };

/** Node knows only the proxy variables, which come first. Chromium knows the system's settings and scripts too. */
async function systemProxy(url: string): Promise<string | undefined> {
  if (Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return undefined;
  const [kind = '', host] = (await session.defaultSession.resolveProxy(url)).split(/[ ;]/);
  return SCHEMES[kind] && `${SCHEMES[kind]}://${host}`;
}

/** How the window reaches registries. */
export function networkOptions(): Options {
  const offline = readSettings(folders().settingsFile).offline || app.commandLine.hasSwitch('offline');
  return { offline, systemProxy, recent: true };
}
