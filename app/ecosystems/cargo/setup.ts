import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { foldersUpFrom, readParsed, readText } from '../../platform/network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import { sourceAddress } from '../../platform/network/address';
import type { Index, Setup } from '../../platform/network/setup';

export const PUBLIC_CRATES = new URL(`https://index.${defaultDownload('pkg:cargo/any@1').host}/`);
const CRATES_IO = 'crates-io';

type Setting = { value: string; reason: string } | undefined;

/** Looks a key up as cargo does: in the environment, then from this folder upwards, then in cargo's home. */
function readConfig({ env, cwd }: Surroundings) {
  const home = env.CARGO_HOME ?? join(env.HOME ?? homedir(), '.cargo');
  const paths = [...foldersUpFrom(cwd).map((folder) => join(folder, '.cargo')), home].flatMap((folder) => [
    join(folder, 'config'),
    join(folder, 'config.toml'),
  ]);
  const files = [join(home, 'credentials.toml'), join(home, 'credentials'), ...paths].map((path) => ({
    path,
    toml: readParsed(path, 'TOML', parse),
  }));
  const config = (...key: string[]): Setting => {
    const variable = ['cargo', ...key].join('_').toUpperCase().replaceAll('-', '_');
    if (env[variable]) return { value: env[variable], reason: variable };
    const found = files.map(({ path, toml }) => ({
      value: textIn(key.reduce((table, name) => tableIn(table)[name], toml)),
      reason: path,
    }));
    return found.find(({ value }) => value !== undefined) as Setting;
  };
  const registryNames = new Set([
    ...files.flatMap(({ toml }) => Object.keys(tableIn(tableIn(toml).registries))),
    ...Object.keys(env).flatMap((key) => /^CARGO_REGISTRIES_(\w+)_INDEX$/.exec(key)?.[1]?.toLowerCase() ?? []),
  ]);
  return { config, registryNames };
}

export function cargoSetup(_name: string | null, surroundings: Surroundings): Setup {
  const { config, registryNames } = readConfig(surroundings);
  const sources = new Set([CRATES_IO]);
  for (const each of sources) sources.add(config('source', each, 'replace-with')?.value ?? each);
  const source = [...sources].at(-1)!;
  const replaced = config('source', source, 'registry') ?? config('registries', source, 'index');
  if (source !== CRATES_IO && !replaced?.value.startsWith('sparse+') && !surroundings.override) {
    const where = config('source', CRATES_IO, 'replace-with')!.reason;
    throw new TareError(
      `${where} replaces the registry with "${source}", which is no sparse index; set one in Tare's settings`,
    );
  }
  const configured = replaced ?? { value: PUBLIC_CRATES.href, reason: "cargo's default" };
  const { url, reason } = surroundings.override ?? { url: configured.value, reason: configured.reason };
  const plain = (address: string) => address.replace(/^sparse\+/, '');
  const registries = [source, ...registryNames].flatMap((name) => {
    const index = name === source ? replaced : config('registries', name, 'index');
    return index?.value.startsWith('sparse+') ? [{ ...index, token: config('registries', name, 'token')?.value }] : [];
  });
  // Cargo finds a token by the index's address, whatever the source is called.
  const indexOf = (address: string, why: string): Index => ({
    ...configuredIndex(plain(address), why, PUBLIC_CRATES),
    authorization: registries.find(
      ({ value, token }) => token && sourceAddress(plain(value)) === sourceAddress(plain(address)),
    )?.token,
  });
  const authority = config('http', 'cainfo')?.value;
  return {
    indexes: [indexOf(url, reason)],
    others: registries.map((each) => ({ ...indexOf(each.value, each.reason), only: 'crates locked to it' })),
    credentialsFor: () => ({}),
    credentialsHint: "in cargo's credentials.toml",
    proxy: config('http', 'proxy')?.value,
    ca: authority ? [readText(authority) ?? ''] : undefined,
  };
}
