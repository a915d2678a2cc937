import { homedir } from 'node:os';
import { join } from 'node:path';
import { groupedBy } from '../../model/multimap';
import { basicAuthorization } from '../../platform/network/address';
import { readText } from '../../platform/network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import type { Surroundings } from '../registry';
import { isSnapshot } from './versions';
import type { Index, Setup } from '../../platform/network/setup';
import { type XmlElement, elementText, elementsAt, parseXml, textAt } from '../xml';

export const CENTRAL = new URL('../../..', defaultDownload('pkg:maven/any/any@1'));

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
  const withPolicy = (element: XmlElement) => ({
    ...named(element),
    releases: value(element, 'releases/enabled') !== 'false',
    snapshots: value(element, 'snapshots/enabled') !== 'false',
  });

  const active = elementsAt(settings, 'activeProfiles/activeProfile').map(elementText);
  const own = elementsAt(settings, 'profiles/profile')
    .filter(
      (profile) => active.includes(value(profile, 'id')) || value(profile, 'activation/activeByDefault') === 'true',
    )
    .flatMap((profile) => elementsAt(profile, 'repositories/repository').map(withPolicy));
  const central = own.some(({ id }) => id === 'central')
    ? []
    : [{ id: 'central', url: CENTRAL.href, reason: "Maven's default", releases: true, snapshots: false }];
  const all = elementsAt(settings, 'mirrors/mirror');
  const repositories = [...own, ...central].map((repository) => {
    const mirror =
      all.find((each) => value(each, 'mirrorOf') === repository.id) ??
      all.find((each) => mirrors(value(each, 'mirrorOf'), repository));
    return { ...repository, ...(mirror && named(mirror)) };
  });
  const indexes = [...groupedBy(repositories, ({ url }) => url)].map(([url, behind]): Index => ({
    ...configuredIndex(url, behind[0]!.reason, CENTRAL),
    serves: (version) => behind.some((each) => (version && isSnapshot(version) ? each.snapshots : each.releases)),
  }));

  const proxies = elementsAt(settings, 'proxies/proxy').filter((each) => value(each, 'active') !== 'false');
  /** `<protocol>` names the addresses that a proxy is for. Maven always speaks plain HTTP to the proxy itself. */
  const proxyAddress = (protocol: string) => {
    const proxy = proxies.find((each) => (value(each, 'protocol').toLowerCase() || 'http') === protocol);
    const [user, password] = ['username', 'password'].map((key) => encodeURIComponent(value(proxy, key)));
    return proxy && `http://${user && `${user}:${password}@`}${value(proxy, 'host')}:${value(proxy, 'port') || 8080}`;
  };
  return {
    indexes: override ? [override] : indexes.toSorted((a, b) => Number(a.isPublic) - Number(b.isPublic)),
    credentialsFor({ origin, href }) {
      const same = repositories.filter(({ url }) => URL.parse(url)?.origin === origin);
      const id = (same.find(({ url }) => href.startsWith(url)) ?? same[0])?.id;
      const server = elementsAt(settings, 'servers/server').find((each) => value(each, 'id') === id);
      const user = value(server, 'username');
      const headers = elementsAt(server, 'configuration/httpHeaders/property');
      return {
        authorization: user ? basicAuthorization(user, value(server, 'password')) : undefined,
        headers: Object.fromEntries(headers.map((header) => [value(header, 'name'), value(header, 'value')])),
      };
    },
    credentialsHint: 'in the <server> of settings.xml, where Tare cannot read an encrypted password',
    proxy: proxyAddress('http'),
    httpsProxy: proxyAddress('https'),
    noProxy: proxies.map((proxy) => value(proxy, 'nonProxyHosts').replaceAll('|', ',')).join(),
  };
}
