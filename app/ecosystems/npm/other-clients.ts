// The registries that Yarn and Bun are told of in files of their own.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { basicAuthorization, sourceAddress } from '../../platform/network/address';
import { foldersUpFrom, readParsed, readText } from '../../platform/network/config-file';
import type { Index } from '../../platform/network/setup';
import { entriesOf, tableIn, textIn } from '../manifest';

/** `only` is `@scope/` for a scope's registry. */
export interface ClientIndex extends Omit<Index, 'isPublic'> {
  /** Where the client puts it among npm's own: before all, after those of the environment and the project, or last. */
  rank: 'first' | 'after-project' | 'last';
}

type Env = NodeJS.ProcessEnv;

export const readYaml = (path: string) =>
  tableIn(
    readParsed(path, 'YAML', (text) => parseYaml(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false })),
  );
export const onlyForScope = (name: string) => ({ only: `@${name.replace(/^@/, '')}/` });
export const withVariables = (value: unknown, env: Env) =>
  textIn(value)?.replace(/\$\{(\w+)(?::?-([^${}]*))?\}/g, (_, name: string, fallback = '') => env[name] || fallback);

function berryIndexes(folders: string[], env: Env, rank: ClientIndex['rank']): ClientIndex[] {
  const { YARN_NPM_REGISTRY_SERVER: npmRegistryServer, YARN_NPM_AUTH_TOKEN: npmAuthToken } = env;
  const variables = { npmRegistryServer, npmAuthToken, npmAuthIdent: env.YARN_NPM_AUTH_IDENT };
  const files = [
    { reason: 'YARN_NPM_REGISTRY_SERVER', table: tableIn(variables) },
    ...folders.map((folder) => join(folder, '.yarnrc.yml')).map((path) => ({ reason: path, table: readYaml(path) })),
  ];
  const loginIn = (tables: unknown[]) => {
    const first = (key: string) => tables.map((table) => withVariables(tableIn(table)[key], env)).find(Boolean);
    const [token, ident] = [first('npmAuthToken'), first('npmAuthIdent')];
    return token
      ? `Bearer ${token}`
      : ident && `Basic ${ident.includes(':') ? Buffer.from(ident).toString('base64') : ident}`;
  };
  const schemeless = (url: string) => sourceAddress(url).replace(/^https?:/, '');
  const loginAt = (url: string) => {
    const all = files.flatMap(({ table }) => entriesOf(table.npmRegistries));
    const own = all.filter(([key]) => schemeless(key) === schemeless(url)).map(([, table]) => table);
    return loginIn(own.length > 0 ? own : files.map(({ table }) => table));
  };
  return files.flatMap(({ reason, table }) =>
    [['', table] as const, ...entriesOf(table.npmScopes)].flatMap(([scope, settings]) => {
      const url = withVariables(tableIn(settings).npmRegistryServer, env);
      if (url === undefined) return [];
      const own = scope ? loginIn(files.map((file) => tableIn(file.table.npmScopes)[scope])) : undefined;
      return [{ url, reason, authorization: own ?? loginAt(url), rank, ...(scope && onlyForScope(scope)) }];
    }),
  );
}

function classicIndexes(path: string): ClientIndex[] {
  const settings = (readText(path) ?? '').matchAll(/^[ \t]*"?(?:(@[^\s:]+):)?registry"?[ \t]+"?([^\s"]+)/gm);
  return [...settings].map(([, scope, url]) => ({
    url: url!,
    reason: path,
    rank: 'last',
    ...(scope && onlyForScope(scope)),
  }));
}

function bunIndexes(path: string, env: Env, rank: ClientIndex['rank']): ClientIndex[] {
  const { registry, scopes } = tableIn(tableIn(readParsed(path, 'TOML', parseToml)).install);
  return [['', registry] as const, ...entriesOf(scopes)].flatMap(([scope, value]) => {
    const table = typeof value === 'string' ? { url: value } : tableIn(value);
    const [url, token, username, password = ''] = ['url', 'token', 'username', 'password'].map((key) =>
      withVariables(textIn(table[key])?.replace(/^\$(\w+)$/, '${$1}'), env),
    );
    const authorization = token ? `Bearer ${token}` : username && basicAuthorization(username, password);
    return url ? [{ url, reason: path, authorization, rank, ...(scope && onlyForScope(scope)) }] : [];
  });
}

/** Whether the folder, or a project above it, has one of these files. The home folder is no project. */
export function projectHas(env: Env, cwd: string, ...names: string[]): boolean {
  const folders = foldersUpFrom(cwd).filter((folder) => folder === cwd || folder !== (env.HOME ?? homedir()));
  return folders.some((folder) => names.some((name) => existsSync(join(folder, name))));
}

/** From the strongest. A client's files in the home folder outrank npm's only in a project that uses that client. */
export function otherClientsIndexes(env: Env, cwd: string): ClientIndex[] {
  const home = env.HOME ?? homedir();
  const above = foldersUpFrom(cwd);
  const folders = [...new Set([...above, home])];
  const rankBy = (...names: string[]) => (projectHas(env, cwd, ...names) ? 'first' : 'last');
  return [
    ...berryIndexes(folders, env, rankBy('.yarnrc.yml')),
    ...[
      ...above.map((folder) => join(folder, 'bunfig.toml')),
      join(env.XDG_CONFIG_HOME || home, '.bunfig.toml'),
    ].flatMap((path) => bunIndexes(path, env, rankBy('bunfig.toml', 'bun.lock'))),
    ...folders.flatMap((folder) => classicIndexes(join(folder, '.yarnrc'))),
  ];
}
