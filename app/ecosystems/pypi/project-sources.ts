// The indexes that Poetry, PDM and Pipenv are told of in a project's own files.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { foldersUpFrom, readParsed } from '../../platform/network/config-file';
import { entriesOf, listIn, tableIn, textIn } from '../manifest';
import { normaliseName } from './names';
import { type NamedIndex, withLogin } from './uv-config';

export interface ProjectSources {
  indexes: NamedIndex[];
  /** The names of the indexes that the package is tied to. */
  ties: unknown[];
  /** False when the project's indexes replace the public one. */
  usesDefault: boolean;
}

type Table = Record<string, unknown>;
type Env = NodeJS.ProcessEnv;

const readToml = (path: string) => tableIn(readParsed(path, 'TOML', parse));
const expand = (value: unknown, env: Env) =>
  textIn(value)?.replace(
    /\$\{(\w+)\}|\$(\w+)/g,
    (whole, braced?: string, bare?: string) => env[braced ?? bare!] ?? whole,
  );
const settingsOf = (project: string | null, tables: unknown[]) =>
  tables
    .flatMap(entriesOf)
    .flatMap(([name, value]) => (normaliseName(name) === project ? [value].flat().map(tableIn) : []));

function poetrySources(project: string | null, poetry: Table, folder: string, env: Env): ProjectSources {
  const home = env.HOME ?? homedir();
  const usual =
    process.platform === 'darwin'
      ? join(home, 'Library/Application Support')
      : env.XDG_CONFIG_HOME || join(home, '.config');
  const own = env.POETRY_CONFIG_DIR ?? join(env.APPDATA ?? usual, 'pypoetry');
  const logins = [join(folder, 'poetry.toml'), join(own, 'auth.toml')].map((path) =>
    tableIn(readToml(path)['http-basic']),
  );
  const sources = listIn(poetry.source).map(tableIn);
  const priorityOf = (source: Table) => textIn(source.priority) ?? (source.secondary ? 'secondary' : 'primary');
  const isPrimary = (source: Table) => ['primary', 'default'].includes(priorityOf(source));
  const indexes = sources
    .filter(({ url }) => url)
    .toSorted((a, b) => Number(isPrimary(b)) - Number(isPrimary(a)))
    .map((source) => {
      const name = String(source.name);
      const login = (key: string) =>
        env[`POETRY_HTTP_BASIC_${name}_${key}`.toUpperCase().replace(/\W/g, '_')] ??
        logins.map((table) => textIn(tableIn(table[name])[key])).find(Boolean);
      const index = {
        url: String(source.url),
        name,
        reason: join(folder, 'pyproject.toml'),
        explicit: priorityOf(source) === 'explicit',
      };
      return withLogin(index, login('username'), login('password'));
    });
  const groups = entriesOf(poetry.group).map(([, group]) => tableIn(group).dependencies);
  return {
    indexes,
    ties: settingsOf(project, [poetry.dependencies, poetry['dev-dependencies'], ...groups]).map(({ source }) => source),
    usesDefault: !sources.some(isPrimary) || sources.some(({ url }) => !url),
  };
}

function pdmSources(pdm: Table, folder: string, env: Env): ProjectSources {
  const indexes = listIn(pdm.source)
    .map(tableIn)
    .flatMap((source) => {
      const [url, username, password] = [source.url, source.username, source.password].map((value) =>
        expand(value, env),
      );
      const index = { url: url ?? '', name: textIn(source.name), reason: join(folder, 'pyproject.toml') };
      return url && source.type !== 'find_links' ? [withLogin(index, username, password)] : [];
    });
  return { indexes, ties: [], usesDefault: !indexes.some(({ name }) => name === 'pypi') };
}

/** Pipenv asks its first source, and another only for a package that names it. */
function pipenvSources(project: string | null, { source, ...groups }: Table, folder: string, env: Env): ProjectSources {
  const indexes = listIn(source)
    .map(tableIn)
    .map(({ url, name }, at) => ({
      url: expand(url, env) ?? '',
      name: textIn(name),
      reason: join(folder, 'Pipfile'),
      explicit: at > 0,
    }));
  return { indexes, ties: settingsOf(project, Object.values(groups)).map(({ index }) => index), usesDefault: false };
}

/** Those of the nearest project, if it names any. */
export function readProjectSources(project: string | null, env: Env, cwd: string): ProjectSources | undefined {
  for (const folder of foldersUpFrom(cwd)) {
    const [pyproject, pipfile] = [readToml(join(folder, 'pyproject.toml')), readToml(join(folder, 'Pipfile'))];
    const { poetry, pdm } = tableIn(pyproject.tool);
    if (tableIn(poetry).source) return poetrySources(project, tableIn(poetry), folder, env);
    if (tableIn(pdm).source) return pdmSources(tableIn(pdm), folder, env);
    if (pipfile.source) return pipenvSources(project, pipfile, folder, env);
    if (pyproject.project ?? poetry) break;
  }
  return undefined;
}
