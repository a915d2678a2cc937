// oxlint-disable-next-line typescript/triple-slash-reference -- Each runtime's tsconfig must find these declarations.
/// <reference path="./untyped.d.ts" />
import type { Agent, ClientRequest } from 'node:http';
import tls from 'node:tls';
import { getAgent } from '@npmcli/agent';
import { onceEach } from '../../model/once';
import { surroundings } from '../system/surroundings';
import { embeddedAuthorization, urlOf } from './address';
import { readText } from './config-file';
import { proxyFor } from './proxy';
import type { Credentials, Setup } from './setup';

const SILENCE_MS = 30_000;

let usual: string[] | undefined;

/** Node 20 cannot list the system's certificates. The extra ones are read here, since the shell may have named them late. */
function usualCertificates(): string[] {
  const extra = () => readText(surroundings().env.NODE_EXTRA_CA_CERTS ?? '') ?? [];
  return (usual ??= (
    tls.getCACertificates
      ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')]
      : [...tls.rootCertificates]
  ).concat(extra()));
}

/** Reading the certificates takes longer than a connection does, so all connections with the same ones share that. */
const contextOf = onceEach((own: string) => {
  const { ca = [], cert, key } = JSON.parse(own) as Pick<Setup, 'ca'> & Credentials;
  return tls.createSecureContext({ ca: [...usualCertificates(), ...ca], cert, key });
});

/** Configuration files name a host without its scheme, so plain HTTP gets credentials only if it is an index's own. */
function credentialsFor(url: URL, setup: Setup): Credentials {
  const trusted = url.protocol === 'https:' || setup.indexes.some((index) => urlOf(index).origin === url.origin);
  if (!trusted) return {};
  const configured = setup.credentialsFor(url);
  return { ...configured, authorization: embeddedAuthorization(setup.indexes, url) ?? configured.authorization };
}

/**
 * Connects to one address. Credentials are added here, beneath the code that follows redirects, because that code
 * would carry them to another port or to plain HTTP.
 */
export function agentFor(url: URL, setup: Setup, systemProxy: string | undefined, onAnswer: () => void): Agent {
  const { authorization, headers = {}, cert, key } = credentialsFor(url, setup);
  const proxy = proxyFor(url, setup, systemProxy);
  const silence = setup.timeoutMs || SILENCE_MS;
  const agent = getAgent(url.href, {
    // Without a proxy, the library would look for one in the environment by its own rules.
    ...(proxy ? { proxy } : { noProxy: url.hostname }),
    // The list is a part of every connection's name, so only a proxy, which gets no shared context, is given all of it.
    ...(url.protocol === 'https:' && {
      ca: proxy ? [...usualCertificates(), ...(setup.ca ?? [])] : setup.ca,
      cert,
      key,
    }),
    rejectUnauthorized: !setup.trustsBlindly?.(url),
    timeouts: { connection: silence, idle: silence },
  });
  const addRequest = (request: ClientRequest, options: object) => {
    if (authorization) request.setHeader('authorization', authorization);
    for (const [name, value] of Object.entries(headers)) request.setHeader(name, value);
    // A request's own time-out, such as pacote's for a whole listing, would replace the agent's on the socket.
    request.setTimeout(silence).once('response', onAnswer);
    const secureContext =
      url.protocol === 'https:' ? contextOf(JSON.stringify({ ca: setup.ca, cert, key })) : undefined;
    agent.addRequest(request, { ...options, secureContext });
  };
  return { protocol: url.protocol, keepAlive: true, addRequest } as unknown as Agent;
}
