// Runs a checker's tool in a process of its own, which is killed when it takes too long, grows too large or is cancelled.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TareError, causeOf } from '../model/errors';
import { GIB, KIB, MIB } from '../model/limits';
import { PROJECT_ROOT } from '../platform/paths';

export interface Limits {
  seconds: number;
  /** Of resident memory. */
  bytes: number;
}

/** For one run of a tool. The largest projects take minutes and gigabytes in their own builds too. */
export const LIMITS: Limits = { seconds: 600, bytes: 4 * GIB };
const MAX_OUTPUT_BYTES = 256 * MIB;

const IS_WINDOWS = process.platform === 'win32';
/** Only Linux tells a process's size without another program being started. */
const LOOK_EVERY_MS = process.platform === 'linux' ? 250 : 2000;

async function residentBytes(pid: number): Promise<number> {
  if (process.platform === 'linux')
    return Number(/^VmRSS:\s*(\d+)/m.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1]) * KIB;
  const [program, ...args] = IS_WINDOWS
    ? [join(process.env.SystemRoot ?? '', 'System32', 'tasklist.exe'), '/nh', '/fo', 'csv', '/fi', `pid eq ${pid}`]
    : ['/bin/ps', '-o', 'rss=', '-p', String(pid)];
  const { stdout } = await promisify(execFile)(program, args, { windowsHide: true });
  return Number(stdout.split('","').at(-1)?.replaceAll(/\D/g, '')) * KIB;
}

export interface Watch {
  /** Why the process was killed: the signal's reason, or an error that names the limit. Null while it was not. */
  killedFor: unknown;
  kill(reason: unknown): void;
  /** Call it as soon as the process has ended, because its id may then be given to another. */
  stop(): void;
}

/** `name` is the tool's, for messages. The watch needs this thread's event loop, so a blocking call suspends it. */
export function watchProcess(name: string, pid: number, signal: AbortSignal, limits = LIMITS): Watch {
  const cancel = () => watch.kill(signal.reason);
  const overran = (limit: string) => watch.kill(new TareError(`${name} was stopped at the limit of ${limit}`));
  const deadline = setTimeout(overran, limits.seconds * 1000, `${limits.seconds} seconds`).unref();
  const looking = setInterval(async () => {
    if ((await residentBytes(pid).catch(() => 0)) > limits.bytes) overran(`${limits.bytes / MIB} MB of memory`);
  }, LOOK_EVERY_MS).unref();
  let isWatching = true;
  const watch: Watch = {
    killedFor: null,
    kill(reason) {
      if (!isWatching) return;
      watch.stop();
      watch.killedFor = reason;
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has just ended by itself.
      }
    },
    stop() {
      isWatching = false;
      clearTimeout(deadline);
      clearInterval(looking);
      signal.removeEventListener('abort', cancel);
    },
  };
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  return watch;
}

export interface ToolRun {
  name: string;
  /** A whole path, so that no file of the working folder is taken for it. */
  program: string;
  args: string[];
  cwd: string;
  /** All of its environment. Nothing is inherited but what Windows needs to start a program. */
  env: NodeJS.ProcessEnv;
  input?: string;
  signal: AbortSignal;
  limits?: Limits;
}

export interface ToolOutput {
  status: number;
  stdout: string;
  stderr: string;
}

export async function started(name: string, child: ChildProcess): Promise<void> {
  await once(child, 'spawn').catch((error: unknown) => {
    throw new TareError(`${name} could not be started: ${causeOf(error)}`, { cause: error });
  });
}

/** Any exit code is an answer. It throws where the tool could not start, crashed, overran or was cancelled. */
export async function runTool({ name, program, args, cwd, env, input, signal, limits }: ToolRun): Promise<ToolOutput> {
  signal.throwIfAborted();
  const child = spawn(program, args, { cwd, env: { SystemRoot: process.env.SystemRoot, ...env }, windowsHide: true });
  await started(name, child);
  const watch = watchProcess(name, child.pid!, signal, limits);
  let size = 0;
  const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      if ((size += chunk.length) <= MAX_OUTPUT_BYTES) chunks.push(chunk);
      else watch.kill(new TareError(`${name} printed more than the limit of ${MAX_OUTPUT_BYTES / MIB} MB`));
    });
    return chunks;
  });
  child.stdin.on('error', () => {}).end(input);
  child.once('exit', () => {
    watch.stop();
    // A program that the tool started may outlive it, and hold the pipes open.
    if (watch.killedFor) for (const stream of [child.stdout, child.stderr]) stream.destroy();
  });
  await once(child, 'close');
  if (watch.killedFor) throw watch.killedFor;
  if (child.exitCode === null) throw new TareError(`${name} crashed with ${child.signalCode}`);
  return { status: child.exitCode, stdout: String(Buffer.concat(stdout!)), stderr: String(Buffer.concat(stderr!)) };
}

export const IS_PACKAGED = /\bapp\.asar[\\/]?$/.test(PROJECT_ROOT);

/** The packaged app keeps its checkers beside its archive, because a program cannot be started from inside one. */
export const unpackedPath = (path: string): string =>
  IS_PACKAGED ? path.replace(/\bapp\.asar(?=[\\/])/, 'app.asar.unpacked') : path;
