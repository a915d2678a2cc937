import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { type TomlError, parse } from 'smol-toml';
import * as z from 'zod';
import { TareError } from '../../model/errors';
import { readText } from '../../platform/network/config-file';
import { normaliseName } from './names';

export interface NamedIndex {
  url: string;
  reason: string;
  name?: string | undefined;
  /** Stands in for the public index, and so comes last. */
  default?: boolean | undefined;
  /** Serves only the packages that are tied to it. */
  explicit?: boolean | undefined;
}

const legacy = z.object({ 'index-url': z.string().optional(), 'extra-index-url': z.array(z.string()).default([]) });
const source = z.object({ index: z.string().optional(), marker: z.string().optional() });
const flag = z.boolean().optional();
const configSchema = legacy.extend({
  index: z.array(z.object({ url: z.string(), name: z.string().optional(), default: flag, explicit: flag })).default([]),
  pip: legacy.optional(),
  sources: z.record(z.string(), z.union([source, z.array(source)])).default({}),
});
type Config = z.infer<typeof configSchema> & { path: string };

function readConfig(path: string): Config | null {
  const text = readText(path);
  if (text === null) return null;
  try {
    const toml = parse(text);
    const table = path.endsWith('pyproject.toml') ? (toml.tool as { uv?: unknown } | undefined)?.uv : toml;
    return table ? { ...configSchema.parse(table), path } : null;
  } catch (error) {
    // The parser's own message quotes the line, which may hold a password.
    const place = error instanceof z.ZodError ? error.issues[0]!.path.join('.') : `line ${(error as TomlError).line}`;
    throw new TareError(`${path}, ${place}: this is not valid configuration for uv`);
  }
}

function projectConfig(folder: string): Config | null {
  const config = readConfig(join(folder, 'uv.toml')) ?? readConfig(join(folder, 'pyproject.toml'));
  return config ?? (dirname(folder) === folder ? null : projectConfig(dirname(folder)));
}

/** From the strongest to the weakest. */
function configsOf(env: NodeJS.ProcessEnv, cwd: string): Config[] {
  if (/^(?:1|true|yes|on)$/i.test(env.UV_NO_CONFIG ?? '')) return [];
  const user = env.APPDATA ?? (env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), '.config'));
  const usual = () => [user, env.ProgramData ?? '/etc'].map((folder) => readConfig(join(folder, 'uv', 'uv.toml')));
  const configs = env.UV_CONFIG_FILE ? [readConfig(env.UV_CONFIG_FILE)] : [projectConfig(cwd), ...usual()];
  return configs.filter((config) => config !== null);
}

function fromVariables(env: NodeJS.ProcessEnv): NamedIndex[] {
  return ['UV_INDEX', 'UV_EXTRA_INDEX_URL', 'UV_DEFAULT_INDEX', 'UV_INDEX_URL'].flatMap((reason, position) =>
    (env[reason]?.match(/\S+/g) ?? []).map((word) => {
      const [, name, url = word] = /^([\w.-]+)=(.+)$/.exec(word) ?? [];
      return { url, name, reason, default: position >= 2 };
    }),
  );
}

function fromConfig({ path: reason, index, pip, ...top }: Config): NamedIndex[] {
  const older = [pip, top].flatMap((table) => [
    ...(table?.['extra-index-url'] ?? []).map((url) => ({ url })),
    ...(table?.['index-url'] ? [{ url: table['index-url'], default: true }] : []),
  ]);
  return [...index, ...older].map((each) => ({ ...each, reason }));
}

export function withLogin(index: NamedIndex, username = '', password = ''): NamedIndex {
  const url = URL.parse(index.url);
  if (!url || !(username || password)) return index;
  Object.assign(url, { username: encodeURIComponent(username), password: encodeURIComponent(password) });
  return { ...index, url: url.href };
}

/** uv's indexes in its own order, and what `[tool.uv.sources]` says of the project. */
export function readUvConfig(project: string | null, env: NodeJS.ProcessEnv, cwd: string) {
  const configs = configsOf(env, cwd);
  const indexes = [...fromVariables(env), ...configs.flatMap(fromConfig)].map((index) => {
    const variable = `UV_INDEX_${index.name?.toUpperCase().replace(/\W/g, '_')}`;
    return withLogin(index, env[`${variable}_USERNAME`], env[`${variable}_PASSWORD`]);
  });
  const ties = configs
    .flatMap(({ sources }) => Object.entries(sources))
    .flatMap(([name, sources]) => (normaliseName(name) === project ? sources : []));
  return { indexes, ties };
}
