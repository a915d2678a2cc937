import { homedir } from 'node:os';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { parse } from 'yaml';
import { listIn, tableIn, textIn } from '../manifest';
import { basicAuthorization, sourceAddress } from '../../platform/network/address';
import { readParsed } from '../../platform/network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import { type GemfileSource, readGemfileSources } from './gemfile';
import type { Index, Setup } from '../../platform/network/setup';

export const PUBLIC_GEMS = new URL('/', defaultDownload('pkg:gem/any@1'));
const MAX_SOURCE_PATH = 500;

function readYaml(path: string): Record<string, unknown> {
  return tableIn(
    readParsed(path, 'YAML', (text) => parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false })),
  );
}

export function gemSetup(gem: string | null, { env, cwd, override }: Surroundings): Setup {
  const home = env.HOME ?? homedir();
  const gemrc = env.GEMRC ?? join(home, '.gemrc');
  const bundlerFiles = [
    join(env.BUNDLE_APP_CONFIG ?? join(cwd, '.bundle'), 'config'),
    env.BUNDLE_USER_CONFIG ?? join(home, '.bundle', 'config'),
  ];
  const [local, global] = bundlerFiles.map((reason) => ({ reason, values: readYaml(reason) }));
  /** Bundler spells a setting's name in capitals, with `__` for a dot and `___` for a hyphen. */
  const bundler = (name: string) => {
    const key = `BUNDLE_${name.toUpperCase().replaceAll('.', '__').replaceAll('-', '___')}`;
    const holder = [local!, { reason: key, values: env }, global!].find(({ values }) => values[key]);
    return holder && { url: String(holder.values[key]), reason: holder.reason };
  };

  const settings = readYaml(gemrc);
  const listed = listIn(settings[':sources'] ?? settings.sources).map((url) => ({ url: String(url), reason: gemrc }));
  const indexOf = (source: { url: string; reason: string }): Index => {
    const mirror =
      bundler('mirror.all') ??
      bundler(`mirror.${sourceAddress(source.url)}`) ??
      bundler(`mirror.${URL.parse(source.url)?.host}`);
    const { url, reason } = mirror ?? source;
    return { ...configuredIndex(url, reason, PUBLIC_GEMS), ...(mirror && { mirrors: source.url }) };
  };
  const defaults = listed.length > 0 ? listed : [{ url: PUBLIC_GEMS.href, reason: "RubyGems' default" }];
  const isPublic = ({ url }: GemfileSource) => URL.parse(url)?.host === PUBLIC_GEMS.host;
  const inGemfile = readGemfileSources(env, cwd);
  const general = inGemfile.filter(({ gems }) => gems === null);
  const usual = (general.length > 0 ? general.flatMap((source) => (isPublic(source) ? defaults : [source])) : defaults)
    .map(indexOf)
    .toSorted((a, b) => Number(a.isPublic) - Number(b.isPublic));
  const particular = (sources: GemfileSource[]) =>
    sources.filter((source) => !isPublic(source)).map((source) => ({ ...indexOf(source), only: 'gems tied to it' }));
  const tied = particular(inGemfile.filter(({ gems }) => gem !== null && gems?.includes(gem)));

  /** Bundler keeps a login under a source's whole address, or under its host's name. */
  const loginFor = ({ origin, pathname, host, hostname }: URL) => {
    const folders = [...pathname.slice(0, MAX_SOURCE_PATH).matchAll(/\//g)].map(({ index }) =>
      pathname.slice(0, index + 1),
    );
    const hosts = /\.|^localhost$/.test(hostname) ? [host, hostname] : [];
    return [...folders.reverse().map((folder) => origin + folder), ...hosts].map(bundler).find(Boolean)?.url;
  };
  return {
    indexes: tied.length > 0 ? tied : override ? [override] : usual,
    others: [
      ...(override ? [override] : usual),
      ...particular(inGemfile),
      ...listed.map((source) => ({ ...indexOf(source), only: 'gems locked to it' })),
    ],
    knows: (url) => loginFor(url) !== undefined,
    credentialsFor(url) {
      const [user, ...password] = loginFor(url)?.split(':') ?? [];
      return { authorization: user && basicAuthorization(unescape(user), unescape(password.join(':'))) };
    },
    credentialsHint: "in the source's address or in Bundler's configuration",
    proxy: textIn(settings[':http_proxy'] ?? settings.http_proxy)?.match(/^https?:.*/)?.[0],
  };
}
