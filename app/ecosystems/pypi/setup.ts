import { readText } from '../../platform/network/config-file';
import { defaultDownload, configuredIndex } from '../defaults';
import { readNetrc } from '../../platform/network/netrc';
import type { Surroundings } from '../registry';
import type { Index, Setup } from '../../platform/network/setup';
import { readPipConfig } from './pip-config';
import { readProjectSources } from './project-sources';
import { type NamedIndex, readUvConfig } from './uv-config';

export const PUBLIC_PYPI = new URL('..', defaultDownload('pkg:pypi/any@1'));

function indexOf({ url, reason, explicit }: NamedIndex): Index {
  return { ...configuredIndex(url, reason, PUBLIC_PYPI), ...(explicit && { only: 'packages tied to it' }) };
}

/**
 * pip merges all its indexes, which lets a public package pose as a private one. Tare follows uv: the first index
 * that has the name wins. Extra indexes come first, and the public one always last.
 */
function inOrder(configured: NamedIndex[]): Index[] {
  const main = configured.find((index) => index.default) ?? { url: PUBLIC_PYPI.href, reason: "pip's default" };
  const extra = configured
    .filter((index) => !index.default)
    .map((index) => ({ ...indexOf(index), mayForbidMissing: true }));
  const indexes = [...extra, indexOf(main)];
  return indexes
    .filter((index, at) => indexes.findIndex(({ url }) => url === index.url) === at)
    .toSorted((a, b) => Number(a.isPublic) - Number(b.isPublic));
}

export function pypiSetup(name: string | null, { env, cwd, override }: Surroundings): Setup {
  const pip = readPipConfig(env);
  const words = (option: string) => pip(option)?.value.split(/\s+/) ?? [];
  const ofPip = ['extra-index-url', 'index-url'].flatMap((option) =>
    words(option).map((url) => ({ url, reason: pip(option)!.reason, default: option === 'index-url' })),
  );
  const uv = readUvConfig(name, env, cwd);
  // A variable outranks a file, whichever tool it belongs to.
  const isVariable = ({ reason }: NamedIndex) => Number(/^(?:UV|PIP)_\w+$/.test(reason));
  const configured = [...uv.indexes.filter(({ explicit }) => name === null || !explicit), ...ofPip].toSorted(
    (a, b) => isVariable(b) - isVariable(a),
  );
  const project = readProjectSources(name, env, cwd);
  const listed = (project?.indexes ?? []).filter(({ explicit }) => name === null || !explicit).map(indexOf);
  // A project that names the public index gets the user's mirror of it.
  const usesDefault = !project || project.usesDefault || listed.some(({ isPublic }) => isPublic);
  const usual = override
    ? [override]
    : [...listed.filter(({ isPublic }) => !isPublic), ...(usesDefault ? inOrder(configured) : [])];
  const named = [...uv.indexes, ...(project?.indexes ?? [])];
  const tied = [...uv.ties.map(({ index }) => index), ...(project?.ties ?? [])]
    .flatMap((tie) => named.find((index) => tie !== undefined && index.name === tie) ?? [])
    .map((index) => indexOf({ ...index, explicit: true }))
    .filter(({ isPublic }) => !isPublic);
  // Where markers tie it on some systems only, the others get it from the usual indexes.
  const isAlwaysTied = tied.length > 0 && !(uv.ties.length > 0 && uv.ties.every(({ marker }) => marker));
  const indexes = isAlwaysTied ? tied : [...tied, ...usual];
  const others = [...usual, ...named.map((index) => indexOf({ ...index, explicit: true }))];

  const netrc = readNetrc(env);
  const pem = (path: string | undefined) => (path && readText(path)) || undefined;
  const clientCertificate = pem(pip('client-cert')?.value ?? env.SSL_CLIENT_CERT);
  return {
    indexes,
    others,
    credentialsFor(url) {
      // What names no host of its own goes only to the indexes that the user configured.
      const isOwn = [...indexes, ...others].some(
        (index) => !index.isPublic && URL.parse(index.url)?.origin === url.origin,
      );
      const hasPort = url.port !== '' && !isOwn;
      const forHost = netrc.get(url.host) ?? (hasPort ? undefined : netrc.get(url.hostname));
      if (!isOwn) return { authorization: forHost };
      return { authorization: forHost ?? netrc.get(''), cert: clientCertificate, key: clientCertificate };
    },
    credentialsHint: "in the index's address, in .netrc, or in uv's or Poetry's variables",
    proxy: pip('proxy')?.value,
    ca: [pip('cert')?.value, env.REQUESTS_CA_BUNDLE, env.SSL_CERT_FILE].flatMap((path) => pem(path) ?? []),
    trustsBlindly: (url) => words('trusted-host').some((host) => host === url.host || host === url.hostname),
    timeoutMs: Number((pip('timeout') ?? pip('default-timeout'))?.value ?? env.UV_HTTP_TIMEOUT) * 1000,
  };
}
