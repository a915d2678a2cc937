import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { tableIn, textIn } from '../manifest';
import { TareError, causeOf } from '../../model/errors';
import { readText } from '../../network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import type { Setup } from '../../network/setup';

export const PUBLIC_INDEX = new URL(`https://index.${defaultDownload('pkg:cargo/any@1').host}/`);
const DEFAULT_SOURCE = 'crates-io';

type Setting = { value: string; reason: string } | undefined;

/** Looks a key up as cargo does: in the environment, then from this folder upwards, then in cargo's home. */
function readConfig({ env, cwd }: Surroundings): (...key: string[]) => Setting {
  const home = env.CARGO_HOME ?? join(env.HOME ?? homedir(), '.cargo');
  const folders = [cwd];
  while (dirname(folders.at(-1)!) !== folders.at(-1)) folders.push(dirname(folders.at(-1)!));
  const paths = [...folders.map((folder) => join(folder, '.cargo')), home].flatMap((folder) => [
    join(folder, 'config'),
    join(folder, 'config.toml'),
  ]);
  const files = [join(home, 'credentials.toml'), join(home, 'credentials'), ...paths].map((path) => {
    const text = readText(path) ?? '';
    try {
      return { path, toml: parse(text) as unknown };
    } catch (error) {
      // The parser's message goes on to quote the line, which may hold a token.
      throw new TareError(`${path} is not valid TOML: ${causeOf(error).split('\n')[0]}`);
    }
  });
  return (...key) => {
    const variable = ['cargo', ...key].join('_').toUpperCase().replaceAll('-', '_');
    if (env[variable]) return { value: env[variable], reason: variable };
    const found = files.map(({ path, toml }) => ({
      value: textIn(key.reduce((table, name) => tableIn(table)[name], toml)),
      reason: path,
    }));
    return found.find(({ value }) => value !== undefined) as Setting;
  };
}

export function cargoSetup(_name: string | null, surroundings: Surroundings): Setup {
  const config = readConfig(surroundings);
  const sources = new Set([DEFAULT_SOURCE]);
  for (const each of sources) sources.add(config('source', each, 'replace-with')?.value ?? each);
  const source = [...sources].at(-1)!;
  const replaced = config('source', source, 'registry') ?? config('registries', source, 'index');
  if (source !== DEFAULT_SOURCE && !replaced?.value.startsWith('sparse+') && !surroundings.override) {
    const where = config('source', DEFAULT_SOURCE, 'replace-with')!.reason;
    throw new TareError(
      `${where} replaces the registry with "${source}", which is no sparse index; set one in Tare's settings`,
    );
  }
  const configured = replaced ?? { value: PUBLIC_INDEX.href, reason: "cargo's default" };
  const { url, reason } = surroundings.override ?? { url: configured.value, reason: configured.reason };
  const index = configuredIndex(url.replace(/^sparse\+/, ''), reason, PUBLIC_INDEX);
  const authority = config('http', 'cainfo')?.value;
  const tokenOrigin = URL.parse(replaced?.value.replace(/^sparse\+/, '') ?? '')?.origin;
  return {
    indexes: [index],
    credentialsFor: ({ origin }) => ({
      authorization: origin === tokenOrigin ? config('registries', source, 'token')?.value : undefined,
    }),
    credentialsHint: "in cargo's credentials.toml",
    proxy: config('http', 'proxy')?.value.replace(/^(?!\w+:\/\/)/, 'http://'),
    ca: authority ? [readText(authority) ?? ''] : undefined,
  };
}
