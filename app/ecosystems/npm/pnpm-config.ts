// The registries and credentials that pnpm keeps in places of its own.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse as parseIni } from 'ini';
import { TareError } from '../../model/errors';
import { prefixAddress, sourceAddress } from '../../platform/network/address';
import { foldersUpFrom, readParsed } from '../../platform/network/config-file';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { type ClientIndex, withVariables, projectHas, readYaml, onlyForScope } from './other-clients';

type Env = NodeJS.ProcessEnv;
type Table = Record<string, unknown>;
type Source = Pick<ClientIndex, 'reason' | 'rank'>;

export interface PnpmConfiguration {
  /** From the strongest. */
  indexes: ClientIndex[];
  /** The registries that a dependency or a lockfile chooses by a prefix, as in `work:1.0.1`. */
  prefixed: Omit<ClientIndex, 'rank'>[];
  /** Credentials under the keys of an npmrc. Those of a project's .npmrc outrank these. */
  fromFiles: Table;
  /** The same from `_auth` and from variables, which outrank every npmrc. */
  fromAuth: Table;
  /** Whether the project is installed with pnpm, so that these outrank npm's. */
  isInUse: boolean;
}

const variable = (env: Env, name: string) => env[`pnpm_config_${name}`] || env[`PNPM_CONFIG_${name.toUpperCase()}`];

function configFolder(env: Env): string {
  const home = env.HOME ?? homedir();
  if (env.PNPM_CONFIG_HOME) return env.PNPM_CONFIG_HOME;
  if (env.XDG_CONFIG_HOME) return join(env.XDG_CONFIG_HOME, 'pnpm');
  if (process.platform === 'darwin') return join(home, 'Library/Preferences/pnpm');
  return process.platform === 'win32' && env.LOCALAPPDATA
    ? join(env.LOCALAPPDATA, 'pnpm/config')
    : join(home, '.config/pnpm');
}

/** pnpm calls the registry for names without a scope of their own `default`, or `@`. */
function routed(scope: string, url: string | undefined, source: Source): ClientIndex[] {
  return url ? [{ url, ...source, ...(scope !== 'default' && scope !== '@' && onlyForScope(scope)) }] : [];
}

/** `registries` gives an address for each scope, or else the scopes of each address. */
function yamlIndexes({ registry, registries }: Table, env: Env, source: Source): ClientIndex[] {
  return [
    ...entriesOf(registries).flatMap(([key, value]) =>
      typeof value === 'string'
        ? routed(key, withVariables(value, env), source)
        : listIn(tableIn(value).scopes).flatMap((scope) => routed(String(scope), withVariables(key, env), source)),
    ),
    ...routed('@', withVariables(registry, env), source),
  ];
}

function prefixesIn({ registries, namedRegistries }: Table, env: Env, reason: string): PnpmConfiguration['prefixed'] {
  const declared = entriesOf(registries).flatMap(([url, value]) =>
    [tableIn(value).prefix ?? []].flat().map((prefix) => [String(prefix), url] as const),
  );
  return [...declared, ...entriesOf(namedRegistries)].map(([prefix, url]) => ({
    url: withVariables(url, env) ?? '',
    reason,
    only: `versions that begin with ${prefix}:`,
    mirrors: prefixAddress(prefix),
  }));
}

function readNpmrc(path: string | undefined, env: Env): Table {
  const settings = path ? entriesOf(readParsed(path, 'INI', parseIni)) : [];
  return Object.fromEntries(settings.map(([key, value]) => [withVariables(key, env), withVariables(value, env)]));
}

function npmrcIndexes(settings: Table, source: Source): ClientIndex[] {
  return Object.entries(settings).flatMap(([key, url]) => {
    const [isRegistry, scope = '@'] = /^(?:(@.+):)?registry$/.exec(key) ?? [];
    return isRegistry ? routed(scope, textIn(url), source) : [];
  });
}

/** `_auth` has a token for each scope of each address, and so also says where that scope lives. */
function loginsIn(auth: unknown, env: Env, source: Source) {
  const logins = entriesOf(auth).flatMap(([url, scopes]) =>
    entriesOf(scopes).flatMap(([scope, login]) =>
      scope.startsWith('@') ? { url, scope, token: withVariables(tableIn(login).authToken, env) } : [],
    ),
  );
  const keyOf = (url: string, scope: string) =>
    `${url.replace(/^https?:/i, '').replace(/\/?$/, '/')}:${scope === '@' ? '' : `${scope}:`}_authToken`;
  return {
    indexes: logins.toReversed().flatMap(({ url, scope }) => routed(scope, url, source)),
    credentials: Object.fromEntries(logins.map(({ url, scope, token }) => [keyOf(url, scope), token])),
  };
}

function authVariable(env: Env): unknown {
  try {
    return JSON.parse(variable(env, '_auth') || '{}');
  } catch {
    throw new TareError('pnpm_config__auth in the environment is not valid JSON');
  }
}

/** A key may hold for one scope alone, as `//host/:@corp:_authToken` does. For that scope it replaces the general one. */
export function scopedCredentials(name: string | null, settings: Table): Table {
  const all = Object.entries(settings);
  const scoped = all.flatMap(([key, value]) => {
    const [, address, scope, field] = /^(\/\/.*\/):?(@[^/:]+)\/?:(\w+)$/.exec(key) ?? [];
    return scope && (name ?? `${scope}/`).startsWith(`${scope}/`) ? [[`${address}:${field}`, value]] : [];
  });
  return Object.fromEntries([...all, ...scoped]);
}

export function pnpmConfiguration(env: Env, cwd: string): PnpmConfiguration {
  const isInUse = projectHas(env, cwd, 'pnpm-lock.yaml', 'pnpm-workspace.yaml');
  const from = (reason: string, rank: Source['rank']): Source => ({ reason, rank: isInUse ? rank : 'last' });
  const folder = configFolder(env);
  const root = foldersUpFrom(cwd).find((each) => existsSync(join(each, 'pnpm-workspace.yaml')));
  const yamlPaths = [...(root ? [join(root, 'pnpm-workspace.yaml')] : []), join(folder, 'config.yaml')];
  const yamls = yamlPaths.map((path) => ({ path, settings: readYaml(path) }));
  const global = yamls.at(-1)!;
  const authFile = variable(env, 'npmrc_auth_file') ?? withVariables(global.settings.npmrcAuthFile, env);
  // npm reads the .npmrc of a workspace's member, and pnpm that of its root.
  const npmrcs = [root && join(root, '.npmrc'), join(folder, 'auth.ini'), authFile]
    .filter((path) => path !== undefined)
    .map((path) => ({ path, settings: readNpmrc(path, env) }));
  const given = loginsIn(authVariable(env), env, from('pnpm_config__auth in the environment', 'first'));
  const kept = loginsIn(global.settings._auth, env, from(global.path, 'last'));
  const variables = Object.entries(env).flatMap(([key, value]) =>
    /^pnpm_config_\/\//i.test(key) && value ? [[key.slice('pnpm_config_'.length), value]] : [],
  );
  const declared = [
    ...yamls.flatMap(({ path, settings }) => yamlIndexes(settings, env, from(path, 'first'))),
    ...npmrcs.flatMap(({ path, settings }) => npmrcIndexes(settings, from(path, 'after-project'))),
  ];
  // A token for all of a scope's registry does not make that registry the default.
  const isRoute = ({ url, only }: ClientIndex) =>
    only !== undefined || !declared.some((each) => each.only && sourceAddress(each.url) === sourceAddress(url));
  return {
    indexes: [
      ...routed('@', variable(env, 'registry'), from('pnpm_config_registry in the environment', 'first')),
      ...given.indexes.filter(isRoute),
      ...declared,
      ...kept.indexes.filter(isRoute),
    ],
    prefixed: yamls.flatMap(({ path, settings }) => prefixesIn(settings, env, path)),
    fromFiles: Object.fromEntries(
      npmrcs.toReversed().flatMap(({ settings }) => Object.entries(settings).filter(([key]) => key.startsWith('//'))),
    ),
    fromAuth: { ...Object.fromEntries(variables), ...kept.credentials, ...given.credentials },
    isInUse,
  };
}
