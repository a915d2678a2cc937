// Where a locked package comes from. No address in a lockfile is ever requested: it only says whether to ask the user's registries.
// oxlint-disable-next-line typescript/triple-slash-reference -- Each runtime's tsconfig must find these declarations.
/// <reference path="../network/untyped.d.ts" />
import knownHosts from 'lockfile-lint-api/src/common/constants.js';
import { PUBLIC_INDEX as CARGO_INDEX } from '../ecosystems/cargo/setup';
import type { Locked } from '../ecosystems/lock-format';
import { setupOf } from '../registry/catalogue';
import { defaultDownload } from '../ecosystems/defaults';
import type { Index } from '../network/setup';

export interface Sourced extends Locked {
  /** Equal for two spellings of one source; null for "whichever registry is configured". It may hold a secret. */
  place: string | null;
  /** The source in words, without credentials. */
  where: string;
  /** True for a registry that the user has configured. */
  isConfigured: boolean;
}

const defaultHost = (type: string) => defaultDownload(`pkg:${type}/any@1`).host;

/** Package managers take these for "the configured registry". Yarn has its own name for npm's. */
const PUBLIC_HOSTS: Record<string, string[]> = {
  npm: [defaultHost('npm'), knownHosts.REGISTRY.yarn],
  pypi: [defaultHost('pypi')],
  gem: [defaultHost('gem')],
  cargo: [CARGO_INDEX.host],
};

/** Takes the user, the password and the query out of any address in a text. */
export function withoutCredentials(text: string): string {
  return text.includes('://') ? text.replace(/(?<=:\/\/)[^/]*@|\?[^#]*/g, '') : text;
}

/** Each tool spells a repository in its own way, so one that is pinned is told by its host, name and commit. */
function gitPlace(url: string): string {
  const commit = /\b[\da-f]{40}\b/.exec(url)?.[0];
  const repository = /(?:codeload\.)?([\w.-]+\.[a-z]+)[:/]([^/]+\/[^/#?@]+?)(?:\.git)?(?:[/#?@]|$)/.exec(
    withoutCredentials(url),
  );
  return commit && repository ? [repository[1], repository[2], commit].join(' ') : withoutCredentials(url);
}

function inRegistry(locked: Locked, url: string, indexes: Index[]): Sourced {
  const address = URL.parse(url);
  // Some registries take a token as a part of the path, so only the origin is shown.
  const origin = address?.host ? `${address.protocol}//${address.host}` : 'an address that cannot be read';
  // An index that is no address is reported by each row that needs it.
  const origins = indexes.map((index) => URL.parse(index.url)?.origin);
  const isPublic = PUBLIC_HOSTS[locked.ecosystem]?.includes(address?.host ?? '') ?? false;
  // The last index is the public one or its mirror, unless it is there for this name alone.
  const place = isPublic ? (indexes.at(-1)?.only ? 'public' : (origins.at(-1) ?? origin)) : origin;
  return { ...locked, place, where: `the registry at ${origin}`, isConfigured: isPublic || origins.includes(origin) };
}

/** Takes the entries of one package. */
export async function placed(entries: Locked[]): Promise<Sourced[]> {
  const named = entries.find(({ source }) => source.kind === 'registry' && source.url !== null);
  const indexes = named ? (await setupOf(named.ecosystem, named.name)).indexes : [];
  return entries.map((locked) => {
    const { kind, url } = locked.source;
    const elsewhere = (where: string, detail = '') => ({
      ...locked,
      where,
      place: `${kind} ${detail}`,
      isConfigured: false,
    });
    switch (kind) {
      case 'registry':
        return url === null
          ? { ...locked, place: null, where: 'the registry', isConfigured: true }
          : inRegistry(locked, url, indexes);
      case 'git':
        return elsewhere(`the git repository ${withoutCredentials(url)}`, gitPlace(url));
      case 'url':
        return elsewhere(`a file at ${URL.parse(url)?.host || 'another address'}`, url.replace(/(?<=:\/\/)[^/]*@/, ''));
      case 'path':
        return elsewhere(
          `the path ${withoutCredentials(url)}`,
          url.replace(/^(?:file:|link:)?(?:\.\/)?|(?:#|::).*/g, ''),
        );
      case 'workspace':
        return elsewhere('the workspace');
      case 'bundled':
        return elsewhere('inside another package');
      default:
        return elsewhere('a range of versions');
    }
  });
}

export function isSamePlace(a: Sourced, b: Sourced): boolean {
  return a.place === b.place || (a.isConfigured && b.isConfigured && (a.place === null || b.place === null));
}
