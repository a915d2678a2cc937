import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import Config from '@npmcli/config';
import { ValidateHost } from 'lockfile-lint-api';
import { getAuth } from 'npm-registry-fetch';
import { TareError } from '../../model/errors';
import { prefixAddress } from '../../platform/network/address';
import { readText } from '../../platform/network/config-file';
import type { Surroundings } from '../registry';
import type { Index, Setup } from '../../platform/network/setup';
import { builtPath } from '../../platform/paths';
import { defaultDownload } from '../defaults';
import { type ClientIndex, otherClientsIndexes } from './other-clients';
import { pnpmConfiguration, scopedCredentials } from './pnpm-config';

export const PUBLIC_REGISTRY = new URL('/', defaultDownload('pkg:npm/any@1'));

const PATH = Config.typeDefs.path.type;

/** The keys of npm's configuration that decide where a request goes, and which files are read. */
const DEFINITIONS = {
  registry: { default: PUBLIC_REGISTRY.href, type: String },
  userconfig: { default: '~/.npmrc', type: PATH },
  globalconfig: { default: undefined, type: PATH },
  prefix: { default: undefined, type: PATH },
  cafile: { default: null, type: PATH },
  ca: { default: null, type: [null, String, Array] },
  proxy: { default: null, type: [null, false, String] },
  'https-proxy': { default: null, type: [null, String] },
  noproxy: { default: '', type: [String, Array] },
  'strict-ssl': { default: true, type: Boolean },
  'fetch-timeout': { default: 0, type: Number },
};

/** Yarn has a name of its own for npm's registry, which the library knows. */
export function isPublicRegistry(url: URL): boolean {
  const lockfile = { packages: { any: { resolved: url.origin } } };
  return (
    url.host === PUBLIC_REGISTRY.host ||
    (url.host !== '' && new ValidateHost(lockfile).validate(['yarn']).type === 'success')
  );
}

function onPath(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const found = (env.PATH ?? env.Path)
    ?.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  return found && realpathSync(found);
}

/** The global npmrc lies beside the user's Node, which in the window is not the running program. */
function nodePath(env: NodeJS.ProcessEnv): string {
  return (
    (process.versions.electron && onPath(env, process.platform === 'win32' ? 'node.exe' : 'node')) || process.execPath
  );
}

/** npm's own folder holds its built-in npmrc, by which Homebrew, Debian and Windows move the global one. */
function npmFolder(env: NodeJS.ProcessEnv): string {
  const [program, beside] = [onPath(env, 'npm'), dirname(nodePath(env))];
  const folders = [
    ...(program ? [join(program, '../..'), join(program, '../node_modules/npm')] : []),
    join(beside, '../lib/node_modules/npm'),
  ];
  return folders.find((folder) => existsSync(join(folder, 'bin/npm-cli.js'))) ?? builtPath();
}

/** npm passes over an unreadable file or a key in capitals, and would then ask the public registry for a private name. */
function checkFile(path: string): void {
  const keys = readText(path)?.match(/registry(?=[ \t]*=)(?<=^[ \t]*(?:@\S+:)?registry)/gim) ?? [];
  const wrong = keys.find((key) => key !== 'registry');
  if (wrong) throw new TareError(`${path}: npm ignores the key "${wrong}"; write it as "registry"`);
}

export async function npmSetup(name: string | null, { env, cwd, override }: Surroundings): Promise<Setup> {
  // It reads the command line and writes to the environment, so it gets neither of the real ones.
  const config = new Config({
    definitions: DEFINITIONS,
    shorthands: {},
    flatten: (level: object, all: object) => Object.assign(all, level),
    npmPath: npmFolder(env),
    argv: [],
    env: { ...env },
    cwd,
    execPath: nodePath(env),
  });
  await config.load();
  for (const level of ['project', 'user', 'global', 'builtin']) checkFile(config.data.get(level)!.source);
  const { flat } = config;
  const text = (key: string) => (typeof flat[key] === 'string' && flat[key]) || undefined;

  const withPublicity = (index: Omit<Index, 'isPublic'>): Index => ({
    ...index,
    isPublic: URL.canParse(index.url) && isPublicRegistry(new URL(index.url)),
  });
  const indexAt = (key: string): Index => {
    const level = config.find(key) ?? 'default';
    const reasons: Record<string, string> = { default: "npm's default", env: `npm_config_${key} in the environment` };
    return withPublicity({ url: text(key) ?? '', reason: reasons[level] ?? config.data.get(level)!.source });
  };
  const pnpm = pnpmConfiguration(env, cwd);
  const clients = [...otherClientsIndexes(env, cwd), ...pnpm.indexes];
  const ranked = (wanted: ClientIndex['rank']) => clients.filter(({ rank }) => rank === wanted).map(withPublicity);
  const npmKeys = [...Object.keys(flat).filter((key) => /^@.+:registry$/.test(key)), 'registry'];
  const ofNpm = (isNear: boolean) =>
    npmKeys
      .filter((key) => ['env', 'project'].includes(config.find(key) ?? '') === isNear)
      .map((key) => ({ ...indexAt(key), ...(key !== 'registry' && { only: key.replace(/:registry$/, '/') }) }));
  const all = [...ranked('first'), ...ofNpm(true), ...ranked('after-project'), ...ofNpm(false), ...ranked('last')];
  const scoped = all.filter(({ only }) => only);
  // A client that was left at the public registry does not send names there that another keeps private.
  const general = override ?? all.find(({ only, isPublic }) => !only && !isPublic) ?? indexAt('registry');
  const own = scoped.find(({ only }) => name?.startsWith(only!)) ?? general;
  const builtIn = { url: PUBLIC_REGISTRY.href, reason: "pnpm's default", ...override, mirrors: prefixAddress('npmjs') };
  const prefixed = [...pnpm.prefixed, { ...builtIn, only: 'versions that begin with npmjs:' }].map(withPublicity);
  const near = Object.fromEntries(
    Object.entries(flat).filter(([key]) => ['env', 'project'].includes(config.find(key) ?? '')),
  );
  const logins = scopedCredentials(
    name,
    pnpm.isInUse
      ? { ...flat, ...pnpm.fromFiles, ...near, ...pnpm.fromAuth }
      : { ...pnpm.fromFiles, ...pnpm.fromAuth, ...flat },
  );

  return {
    indexes: name === null ? [...scoped, general] : [own],
    others: [...scoped, ...prefixed],
    credentialsFor(url) {
      const { token, auth, cert, key } = getAuth(url.href, { ...logins, registry: own.url });
      const authorization = token ? `Bearer ${token}` : auth ? `Basic ${auth}` : undefined;
      return { authorization, cert: cert ?? undefined, key: key ?? undefined };
    },
    credentialsHint: 'in .npmrc, or run npm login',
    proxy: text('https-proxy') ?? text('proxy'),
    noProxy: String(flat.noproxy),
    ca: [readText(text('cafile') ?? '') ?? ((flat.ca ?? []) as string | string[])].flat(),
    trustsBlindly: () => flat['strict-ssl'] === false,
    timeoutMs: Number(flat['fetch-timeout']),
  };
}
