import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import Config from '@npmcli/config';
import npm from '@npmcli/config/lib/definitions/index.js';
import getAuth from 'npm-registry-fetch/lib/auth.js';
import { TareError } from '../../model/errors';
import { readText } from '../../network/config-file';
import type { Surroundings } from '../registry';
import type { Index, Setup } from '../../network/setup';
import { builtPath } from '../../runtime/paths';

export const PUBLIC_REGISTRY = new URL(npm.definitions.registry.default);

/** The global npmrc lies beside the user's Node, which in the window is not the running program. */
function nodePath(env: NodeJS.ProcessEnv): string {
  const name = process.platform === 'win32' ? 'node.exe' : 'node';
  const found = env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  return process.versions.electron && found ? realpathSync(found) : process.execPath;
}

/** npm passes over an unreadable file or a key in capitals, and would then ask the public registry for a private name. */
function checkFile(path: string): void {
  const keys = readText(path)?.match(/(?<=^\s*(?:@\S+:)?)registry(?=\s*=)/gim) ?? [];
  const wrong = keys.find((key) => key !== 'registry');
  if (wrong) throw new TareError(`${path}: npm ignores the key "${wrong}"; write it as "registry"`);
}

export async function npmSetup(name: string | null, { env, cwd, override }: Surroundings): Promise<Setup> {
  // It reads the command line and writes to the environment, so it gets neither of the real ones.
  const config = new Config({ ...npm, npmPath: builtPath(), argv: [], env: { ...env }, cwd, execPath: nodePath(env) });
  await config.load();
  for (const level of ['project', 'user', 'global']) checkFile(config.data.get(level)!.source);
  const { flat } = config;
  const text = (key: string) => (typeof flat[key] === 'string' && flat[key]) || undefined;

  const indexAt = (key: string): Index => {
    const level = config.find(key) ?? 'default';
    const reasons: Record<string, string> = { default: "npm's default", env: `npm_config_${key} in the environment` };
    const url = text(key) ?? '';
    const isPublic = URL.canParse(url) && new URL(url).host === PUBLIC_REGISTRY.host;
    return { url, reason: reasons[level] ?? config.data.get(level)!.source, isPublic };
  };
  const scoped = Object.keys(flat)
    .filter((key) => /^@.+:registry$/.test(key))
    .map((key) => ({ ...indexAt(key), only: key.replace(/:registry$/, '/') }));
  const general = override ?? indexAt('registry');
  const own = scoped.find(({ only }) => name?.startsWith(only)) ?? general;

  return {
    indexes: name === null ? [...scoped, general] : [own],
    credentialsFor(url) {
      const { token, auth, cert, key } = getAuth(url.href, { ...flat, registry: own.url });
      const authorization = token ? `Bearer ${token}` : auth ? `Basic ${auth}` : undefined;
      return { authorization, cert: cert ?? undefined, key: key ?? undefined };
    },
    credentialsHint: 'in .npmrc, or run npm login',
    proxy: text('httpsProxy') ?? text('proxy'),
    noProxy: text('noProxy'),
    ca: [(flat.ca ?? []) as string | string[]].flat(),
    trustsBlindly: () => flat.strictSSL === false,
    timeoutMs: config.find('fetch-timeout') === 'default' ? undefined : Number(flat.timeout),
  };
}
