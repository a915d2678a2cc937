import { BlockList, isIP } from 'node:net';
import { surroundings } from '../system/surroundings';
import type { Setup } from './setup';

const variable = (env: NodeJS.ProcessEnv, name: string) => env[name] || env[name.toUpperCase()];
const unbracketed = (host: string) => host.replace(/^\[(.*)\]$/, '$1');
const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function isInRange(host: string, range: string): boolean {
  const [network = '', bits] = range.split('/');
  const first = unbracketed(network);
  const width = isIP(first) === 6 ? 128 : 32;
  if (!isIP(host) || !isIP(first) || !/^\d+$/.test(bits ?? '0') || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(first, Number(bits ?? width), familyOf(first));
  return list.check(host, familyOf(host));
}

/** An entry is `*`, a range of addresses, or a host with its subdomains and perhaps a port. */
function isExempt(url: URL, entry: string): boolean {
  if (entry === '*' || isInRange(unbracketed(url.hostname), entry)) return true;
  const domain = entry.toLowerCase().replace(/^\*?\./, '');
  const withPort = `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
  return [url.hostname, withPort].some((host) => `.${host}`.endsWith(`.${domain}`));
}

/** The proxy for an address: the tool's own, else that of the variable for its scheme, else the system's. */
export function proxyFor(
  url: URL,
  setup: Pick<Setup, 'proxy' | 'httpsProxy' | 'noProxy'>,
  systemProxy: string | undefined,
  env = surroundings().env,
): string | undefined {
  const exempt = `${setup.noProxy ?? ''},${variable(env, 'no_proxy') ?? ''}`.match(/[^\s,]+/g) ?? [];
  if (exempt.some((entry) => isExempt(url, entry))) return undefined;
  const proxy =
    url.protocol === 'https:'
      ? setup.httpsProxy || setup.proxy || variable(env, 'https_proxy')
      : setup.proxy || variable(env, 'http_proxy');
  return (proxy || systemProxy)?.replace(/^(?!\w+:\/\/)/, 'http://');
}
