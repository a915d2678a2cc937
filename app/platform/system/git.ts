// Runs git on a repository that is not trusted. The commands that Tare gives start no filter, driver or hook.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { TareError, causeOf, codeOf } from '../../model/errors';
import { KIB, MIB, MAX_GIT_OUTPUT_BYTES } from '../../model/limits';
import { surroundings } from './surroundings';

const TIMEOUT_MS = 60_000;
const LOCKED_DOWN = [
  '--no-pager',
  '--no-replace-objects',
  '-c',
  'core.fsmonitor=false',
  '-c',
  `core.hooksPath=${devNull}`,
];

/** A partial clone fetches what it lacks, by a command that the repository chooses. Before 2.45, only allowing no protocol stops that. */
const NO_FETCH = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };

function usualEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(surroundings().env).filter(([name]) => !/^GIT_(?!CONFIG_|CEILING_)/i.test(name));
  return { ...Object.fromEntries(inherited), ...NO_FETCH, LC_ALL: 'C' };
}

// The folder is not the working directory, because Windows looks for the program there first.
const argumentsFor = (folder: string, args: string[]) => [...LOCKED_DOWN, '-C', folder, ...args];

/** Exit code 1 is git's way to answer "none", which gives an empty answer here. */
function checkEnd(error: unknown, status: number | null, stderr: string, advice = ''): void {
  if (codeOf(error) === 'ENOENT') throw new TareError(`git is not installed${advice}`);
  if (status === 0 || (status === 1 && stderr === '')) return;
  const cause = /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? causeOf(error ?? `it ended with ${status}`);
  if (cause.startsWith('not a git repository')) throw new TareError(`it is not in a git repository${advice}`);
  throw new TareError(`git could not read it (${cause})`);
}

/** `advice` ends the message when there is no git or no repository. */
export function runGit(folder: string, args: string[], input: string, advice: string): Buffer {
  const { error, status, stdout, stderr } = spawnSync('git', argumentsFor(folder, args), {
    env: usualEnvironment(),
    input,
    maxBuffer: MAX_GIT_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  });
  checkEnd(error, status, String(stderr), advice);
  return stdout;
}

export interface GitOptions {
  input?: string;
  /** In place of the usual one, which allows no network. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal | undefined;
}

/** For a repository that the user named, or that Tare made. The output as it comes. Leaving the loop ends git. */
export async function* streamGit(folder: string, args: string[], options: GitOptions = {}): AsyncGenerator<Buffer> {
  const { input = '', env = usualEnvironment(), signal } = options;
  // Under `safe.bareRepository=explicit`, git refuses a bare repository that it merely came upon. This one was named.
  const isBare =
    !existsSync(join(folder, '.git')) && ['HEAD', 'objects'].every((name) => existsSync(join(folder, name)));
  const explicit = isBare ? ['-c', 'safe.bareRepository=all'] : [];
  const child = spawn('git', argumentsFor(folder, [...explicit, ...args]), { env, signal, windowsHide: true });
  const ended = once(child, 'close').then(
    () => null,
    (error: unknown) => error,
  );
  // A helper of git's may outlive it for a moment, and hold the pipe open.
  void ended.then((error) => error && child.stdout.destroy());
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr = (stderr + String(chunk)).slice(-16 * KIB)));
  child.stdin.on('error', () => {}).end(input);
  let failure: unknown = null;
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    failure = await ended;
  } catch (error) {
    failure = child.pid === undefined ? await ended : error;
  } finally {
    child.kill();
  }
  signal?.throwIfAborted();
  checkEnd(failure, child.exitCode, stderr);
}

export async function gitOutput(folder: string, args: string[], options?: GitOptions): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamGit(folder, args, options)) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_GIT_OUTPUT_BYTES)
      throw new TareError(`git's answer is longer than the limit of ${MAX_GIT_OUTPUT_BYTES / MIB} MB`);
  }
  return Buffer.concat(chunks);
}

export const gitLines = async (...call: Parameters<typeof gitOutput>) =>
  (await gitOutput(...call)).toString().split('\n').filter(Boolean);
