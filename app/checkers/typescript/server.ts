// TypeScript's compiler in a process of its own. It sees no file but its own libraries: Tare answers for all others.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { API } from 'typescript-7/async';
import type { AsyncTransport } from 'typescript-7/async/transport';
import { AbstractMessageWriter, type Message, StreamMessageReader, createMessageConnection } from 'vscode-jsonrpc/node';
import { TareError, causeOf } from '../../model/errors';
import { PROJECT_ROOT, builtPath } from '../../platform/paths';
import { IS_PACKAGED, watchProcess } from '../process';

/** Paths start with a slash on every system. */
export interface Files {
  readFile(path: string): Promise<string | null>;
  fileExists(path: string): Promise<boolean>;
  directoryExists(path: string): Promise<boolean>;
  getAccessibleEntries(path: string): Promise<{ files: string[]; directories: string[] }>;
  realpath(path: string): Promise<string>;
}

const CALLBACKS = ['readFile', 'fileExists', 'directoryExists', 'getAccessibleEntries', 'realpath'] as const;

/** The compiler asks about tens of thousands of paths. The library's writer makes two system calls for each answer. */
class BatchingWriter extends AbstractMessageWriter {
  constructor(private readonly stream: Writable) {
    super();
    stream.on('error', (error) => this.fireError(error));
  }

  async write(message: Message): Promise<void> {
    const body = JSON.stringify(message);
    this.stream.cork();
    this.stream.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    setImmediate(() => this.stream.uncork());
  }

  end(): void {}
}

function compilerFolder(): string {
  if (IS_PACKAGED) return join(PROJECT_ROOT, '../typescript/lib');
  const { platform, arch } = process;
  const own = createRequire(builtPath('node', 'index.cjs')).resolve('typescript-7/package.json');
  try {
    const manifest = createRequire(own).resolve(`@typescript/typescript-${platform}-${arch}/package.json`);
    return join(dirname(manifest), 'lib');
  } catch (error) {
    throw new TareError(`TypeScript's compiler for ${platform} on ${arch} is missing; install Tare again`, {
      cause: error,
    });
  }
}

/**
 * The library's own connection takes only callbacks that answer at once. With this one, a package is fetched when the
 * compiler first looks for it, so a program is built once. TypeScript's version is pinned for the sake of the protocol.
 */
export async function withCompiler<Answer>(
  files: Files,
  signal: AbortSignal,
  work: (api: API) => Promise<Answer>,
): Promise<Answer> {
  const folder = compilerFolder();
  const callbacks = [...CALLBACKS, 'stat:fakeStat', 'writeFile:noop', 'removeFile:noop'];
  const args = ['--api', '--async', '--cwd', '/', '--useCaseSensitiveFileNames=true', `--callbacks=${callbacks}`];
  const child = spawn(join(folder, process.platform === 'win32' ? 'tsc.exe' : 'tsc'), args, {
    cwd: folder,
    env: { SystemRoot: process.env.SystemRoot },
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  await once(child, 'spawn').catch((error: unknown) => {
    throw new TareError(`TypeScript could not be started: ${causeOf(error)}`, { cause: error });
  });
  const watch = watchProcess('TypeScript', child.pid!, signal);
  const ended = once(child, 'exit').then(() => {
    watch.stop();
    throw watch.killedFor ?? new TareError(`TypeScript ended with ${child.signalCode ?? `code ${child.exitCode}`}`);
  });
  const connection = createMessageConnection(new StreamMessageReader(child.stdout), new BatchingWriter(child.stdin));
  const libraries = `${folder.replaceAll('\\', '/')}/`;
  for (const name of CALLBACKS)
    connection.onRequest(name, async (path: string) => {
      if (`${path}/`.startsWith(libraries)) return { kind: 'useOS' };
      const value = await files[name](path);
      return value === null ? { kind: 'missing' } : { kind: 'value', value };
    });
  connection.listen();
  const send = <Value>(method: string, payload: string) =>
    connection.sendRequest<Value>(method, ...(payload === '' ? [] : [JSON.parse(payload)]));
  const transport: AsyncTransport = {
    request: async (method, payload) => ({
      value: JSON.stringify(await send(method, payload)),
      bytesSent: 0,
      bytesReceived: 0,
    }),
    async requestBinary(method, payload) {
      const answer = await send<{ data: string } | null>(method, new TextDecoder().decode(payload));
      return { value: Uint8Array.from(Buffer.from(answer?.data ?? '', 'base64')), bytesSent: 0, bytesReceived: 0 };
    },
    close() {},
  };
  try {
    return await Promise.race([work(new API({ transport })), ended]);
  } finally {
    watch.kill(null);
    connection.dispose();
    await ended.catch(() => {});
  }
}
