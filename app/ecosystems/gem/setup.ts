import { homedir } from 'node:os';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { parse } from 'yaml';
import { listIn, tableIn, textIn } from '../manifest';
import { TareError } from '../../model/errors';
import { basicAuthorization } from '../../network/address';
import { readText } from '../../network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import type { Setup } from '../../network/setup';

const PUBLIC_SOURCE = new URL('/', defaultDownload('pkg:gem/any@1'));

function readYaml(path: string): Record<string, unknown> {
  const text = readText(path) ?? '';
  try {
    return tableIn(parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false }));
  } catch {
    throw new TareError(`${path} is not valid YAML`);
  }
}

export function gemSetup(_name: string | null, { env, cwd, override }: Surroundings): Setup {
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
  const sources = (listed.length > 0 ? listed : [{ url: PUBLIC_SOURCE.href, reason: "RubyGems' default" }]).map(
    (source) =>
      bundler('mirror.all') ??
      bundler(`mirror.${source.url.replace(/\/?$/, '/')}`) ??
      bundler(`mirror.${URL.parse(source.url)?.host}`) ??
      source,
  );
  const indexes = sources
    .map(({ url, reason }) => configuredIndex(url, reason, PUBLIC_SOURCE))
    .toSorted((a, b) => Number(a.isPublic) - Number(b.isPublic));
  return {
    indexes: override ? [override] : indexes,
    credentialsFor({ origin, host }) {
      const [user, ...password] = (bundler(`${origin}/`) ?? bundler(host))?.url.split(':') ?? [];
      return { authorization: user && basicAuthorization(unescape(user), unescape(password.join(':'))) };
    },
    credentialsHint: "in the source's address or in Bundler's configuration",
    proxy: textIn(settings[':http_proxy'] ?? settings.http_proxy)?.match(/^https?:.*/)?.[0],
  };
}
