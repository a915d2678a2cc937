import { homedir } from 'node:os';
import { join } from 'node:path';
import picomatch from 'picomatch';
import { TareError } from '../../model/errors';
import { readText } from '../../platform/network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import { readNetrc } from '../../platform/network/netrc';
import type { Surroundings } from '../registry';
import type { Index, Setup } from '../../platform/network/setup';

export const PUBLIC_PROXY = new URL('/', defaultDownload('pkg:golang/any.example/any@v1.0.0'));

/** Where `go env -w` writes. */
export function goEnvFile(env: NodeJS.ProcessEnv, platform = process.platform): string {
  const home = env.HOME ?? homedir();
  const folders: Partial<Record<string, string>> = {
    win32: env.APPDATA,
    darwin: join(home, 'Library/Application Support'),
  };
  return env.GOENV || join(folders[platform] ?? env.XDG_CONFIG_HOME ?? join(home, '.config'), 'go', 'env');
}

/** A pattern matches the leading components of a module's path. */
function matchesPrefix(patterns: string, name: string): boolean {
  return patterns
    .split(',')
    .map((pattern) => pattern.trim().replace(/\/$/, ''))
    .filter(Boolean)
    .some((pattern) => {
      return picomatch.isMatch(name.split('/').slice(0, pattern.split('/').length).join('/'), pattern, { dot: true });
    });
}

export function goSetup(name: string | null, { env, override }: Surroundings): Setup {
  const file = goEnvFile(env);
  const saved = (file === 'off' ? null : readText(file)) ?? '';
  const setting = (key: string) => {
    const value = env[key] || new RegExp(`^[ \\t]*${key}[ \\t]*=(.*)`, 'm').exec(saved)?.[1]?.trim();
    return value ? { value, reason: env[key] ? key : file } : undefined;
  };
  const proxies = setting('GOPROXY') ?? { value: PUBLIC_PROXY.href, reason: "Go's default" };
  const indexes: Index[] = [];
  for (const [, address = '', separator] of proxies.value.matchAll(/([^,|\s]+)\s*([,|]?)/g)) {
    if (address === 'direct' || address === 'off') break;
    const url = address.includes('://') ? address : `https://${address}`;
    indexes.push({
      ...configuredIndex(url, proxies.reason, PUBLIC_PROXY),
      ...(separator === '|' && { forgiving: true }),
    });
  }
  const isPrivate = name !== null && matchesPrefix((setting('GONOPROXY') ?? setting('GOPRIVATE'))?.value ?? '', name);
  if (!override && name !== null && (isPrivate || indexes.length === 0)) {
    const why = isPrivate ? 'GOPRIVATE or GONOPROXY keeps it from every proxy' : 'GOPROXY names no proxy';
    throw new TareError(
      `${why}, and Tare does not clone repositories; set a proxy in Tare's settings, or compare folders`,
    );
  }
  const netrc = readNetrc(env);
  return {
    indexes: override ? [override] : indexes,
    credentialsFor: (url) => ({ authorization: netrc.get(url.host) }),
    credentialsHint: "in the proxy's address or in .netrc",
  };
}
