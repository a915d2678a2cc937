// Fetches single commits from an address that may be hostile, into a repository that lasts for one check.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { TareError, causeOf } from '../../model/errors';
import { formatBytes } from '../../model/wording';
import { knownEnvironment } from '../../platform/network/environment';
import { makeFolder } from '../../platform/system/folders';
import { gitLines } from '../../platform/system/git';
import { partialPath, writing } from '../../platform/store/cache';
import { removeFolder } from '../../platform/system/temporary';
import { type Repository, commitIn } from './local';

export interface FetchOptions {
  limitBytes: number;
  signal?: AbortSignal | undefined;
}

const WATCH_INTERVAL_MS = 100;
/** Of the user's configuration, only the way to reach a server is kept. */
const KEPT_SETTINGS = /^http\.(?:proxy|sslcainfo|sslcapath|sslbackend|sslverify) /;
const OWN_SETTINGS = [
  'credential.helper=',
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=60',
  'fetch.unpackLimit=1',
  'maintenance.auto=false',
  'gc.auto=0',
];

/** With a home of its own, git finds no configuration, and curl no .netrc. */
function environmentIn(home: string, own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isKept = (name: string) => !/^(?:GIT_(?!SSL_(?:CA|NO_VERIFY))|SSH_ASKPASS|XDG_CONFIG_HOME|NETRC)/i.test(name);
  return {
    ...Object.fromEntries(Object.entries(own).filter(([name]) => isKept(name))),
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
    // Git for Windows knows this name too, and refuses the system's own.
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_ALLOW_PROTOCOL: 'https',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}

function checkedAddress(address: string): string {
  const url = URL.parse(address);
  if (url?.protocol !== 'https:')
    throw new TareError('Tare fetches only over https; clone it yourself, and give the folder');
  if (url.username || url.password)
    throw new TareError('Tare sends no credentials to a repository; clone it yourself, and give the folder');
  return url.href;
}

function sizeOfPacks(folder: string): number {
  const packs = join(folder, 'objects', 'pack');
  const sizeOf = (name: string) => statSync(join(packs, name), { throwIfNoEntry: false })?.size ?? 0;
  return readdirSync(packs).reduce((sum, name) => sum + sizeOf(name), 0);
}

export async function openRemote(given: string, { limitBytes, signal }: FetchOptions): Promise<Repository> {
  const address = checkedAddress(given);
  const folder = partialPath();
  const close = () => removeFolder(folder);
  const env = environmentIn(folder, await knownEnvironment());
  const tooLarge = new AbortController();
  const stopped = AbortSignal.any([tooLarge.signal, ...(signal ? [signal] : [])]);
  const settings = [...OWN_SETTINGS];
  const git = (...args: string[]) =>
    gitLines(folder, [...settings.flatMap((each) => ['-c', each]), ...args], { env, signal: stopped });

  function checkSize(): void {
    if (sizeOfPacks(folder) > limitBytes)
      tooLarge.abort(new TareError(`the commit is larger than the cache's limit of ${formatBytes(limitBytes)}`));
  }

  const refs = new Map<string, string>();
  async function obtain(ref: string): Promise<string | null> {
    const isHash = /^[\da-f]{7,64}$/i.test(ref);
    const name = [ref, `refs/tags/${ref}`, `refs/heads/${ref}`].find((each) => refs.has(each));
    const tip = name ? refs.get(name) : [...refs.values()].find((each) => isHash && each.startsWith(ref.toLowerCase()));
    // A server takes only a whole hash.
    const commit = tip ?? (isHash && ref.length >= 40 ? ref : null);
    if (commit === null) return null;
    const watch = setInterval(checkSize, WATCH_INTERVAL_MS);
    try {
      await git('fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--', address, name ?? commit);
    } catch (error) {
      if (!/not our ref|unadvertised object|find remote ref/.test(causeOf(error))) throw error;
    } finally {
      clearInterval(watch);
    }
    checkSize();
    stopped.throwIfAborted();
    return commitIn(folder, commit);
  }

  try {
    writing(folder, makeFolder);
    await git('init', '--quiet', '--bare', '--template=');
    const own = await gitLines(folder, ['config', '--get-urlmatch', 'http', address]);
    settings.push(...own.filter((line) => KEPT_SETTINGS.test(line)).map((line) => line.replace(' ', '=')));
    for (const line of await git('ls-remote', '--heads', '--tags', '--', address)) {
      const [, commit, name] = /^([\da-f]+)\t(refs\/(?:heads|tags)\/[^\s:^*]+)(?:\^\{\})?$/.exec(line) ?? [];
      if (name) refs.set(name, commit!);
    }
    return { folder, refs, obtain, holderOf: async () => null, close };
  } catch (error) {
    close();
    if (!/could not read Username|not found\)$/.test(causeOf(error))) throw error;
    throw new TareError(
      'there is no public repository at this address; clone a private one yourself, and give the folder',
    );
  }
}
