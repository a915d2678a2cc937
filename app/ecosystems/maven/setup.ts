import { homedir } from 'node:os';
import { join } from 'node:path';
import { basicAuthorization } from '../../network/address';
import { readText } from '../../network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import type { Setup } from '../../network/setup';
import { type XmlElement, elementText, elementsAt, parseXml, textAt } from '../xml';

const CENTRAL = new URL('../../..', defaultDownload('pkg:maven/any/any@1'));

function mirrors(pattern: string, { id, url }: { id: string; url: string }): boolean {
  const parts = pattern.split(',').map((part) => part.trim());
  const isExternal = !/^(?:localhost|127\.0\.0\.1)$/.test(URL.parse(url)?.hostname ?? '');
  const applies = (part: string) =>
    part === '*' ||
    part === id ||
    (isExternal && (part === 'external:*' || (part === 'external:http:*' && url.startsWith('http:'))));
  return !parts.includes(`!${id}`) && parts.some(applies);
}

export function mavenSetup(_name: string | null, { env, override }: Surroundings): Setup {
  const path = join(env.HOME ?? homedir(), '.m2', 'settings.xml');
  const settings = parseXml(readText(path) ?? '');
  const value = (element: XmlElement | undefined, key: string) =>
    (textAt(element, key) ?? '').replace(/\$\{env\.(\w+)\}/g, (_, name: string) => env[name] ?? '');
  const named = (element: XmlElement) => ({ id: value(element, 'id'), url: value(element, 'url'), reason: path });

  const active = elementsAt(settings, 'activeProfiles/activeProfile').map(elementText);
  const own = elementsAt(settings, 'profiles/profile')
    .filter(
      (profile) => active.includes(value(profile, 'id')) || value(profile, 'activation/activeByDefault') === 'true',
    )
    .flatMap((profile) => elementsAt(profile, 'repositories/repository').map(named));
  const central = own.some(({ id }) => id === 'central')
    ? []
    : [{ id: 'central', url: CENTRAL.href, reason: "Maven's default" }];
  const all = elementsAt(settings, 'mirrors/mirror');
  const repositories = [...own, ...central].map((repository) => {
    const mirror =
      all.find((each) => value(each, 'mirrorOf') === repository.id) ??
      all.find((each) => mirrors(value(each, 'mirrorOf'), repository));
    return mirror ? named(mirror) : repository;
  });
  const indexes = [
    ...new Map(repositories.map(({ url, reason }) => [url, configuredIndex(url, reason, CENTRAL)])).values(),
  ];

  const proxy = elementsAt(settings, 'proxies/proxy').find((each) => value(each, 'active') !== 'false');
  const login =
    value(proxy, 'username') &&
    `${encodeURIComponent(value(proxy, 'username'))}:${encodeURIComponent(value(proxy, 'password'))}@`;
  return {
    indexes: override ? [override] : indexes.toSorted((a, b) => Number(a.isPublic) - Number(b.isPublic)),
    credentialsFor({ origin, href }) {
      const same = repositories.filter(({ url }) => URL.parse(url)?.origin === origin);
      const id = (same.find(({ url }) => href.startsWith(url)) ?? same[0])?.id;
      const server = elementsAt(settings, 'servers/server').find((each) => value(each, 'id') === id);
      return { authorization: server && basicAuthorization(value(server, 'username'), value(server, 'password')) };
    },
    credentialsHint: 'in the <server> of settings.xml, where Tare cannot read an encrypted password',
    proxy:
      proxy &&
      `${value(proxy, 'protocol') || 'http'}://${login}${value(proxy, 'host')}:${value(proxy, 'port') || 8080}`,
    noProxy: value(proxy, 'nonProxyHosts').replaceAll('|', ',').replaceAll('*.', ''),
  };
}
