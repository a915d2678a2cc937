// Talks to pyright's language server. Its command line gives the same errors, but cannot say where a name is declared.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { IPCMessageReader, IPCMessageWriter, createMessageConnection } from 'vscode-jsonrpc/node';
import { TareError } from '../../model/errors';
import { MIB } from '../../model/limits';
import { IS_PACKAGED, LIMITS, started, watchProcess } from '../process';
import { PYRIGHT_SWITCH, pyrightFolder, pyrightScript } from './program';

/** Below a server's folder. No module can have these names, so no import finds the folders themselves. */
export const PROJECT = 'the-project';
const ENVIRONMENT = 'the-environment';
export const SITE_PACKAGES = `${ENVIRONMENT}/lib/site-packages`;

/** Both count from 0. */
export interface Position {
  line: number;
  character: number;
}

export interface Diagnostic {
  range: { start: Position; end: Position };
  severity: number;
  /** A syntax error has none. */
  code?: string;
  message: string;
}

/** A path from the server's folder, and a line from 1. */
export interface Location {
  path: string;
  line: number;
}

export interface Pyright {
  diagnose(path: string, text: string): Promise<Diagnostic[]>;
  /** Where a name in a file that was diagnosed is declared, or where its type is. */
  locate(what: 'definition' | 'typeDefinition', path: string, position: Position): Promise<Location[]>;
  close(): Promise<void>;
}

export interface PythonSettings {
  version: string;
  /** The project's folders from which modules are imported. */
  roots: string[];
}

/** The project's own configuration is never read, so its `extraPaths`, `extends` and `venv` lead nowhere. */
function configure(folder: string, { version, roots }: PythonSettings): void {
  for (const name of [SITE_PACKAGES, 'no-programs', 'the-typeshed/stubs'])
    mkdirSync(join(folder, name), { recursive: true });
  // pyright's own stubs of other packages would stand in for both versions, and so hide the upgrade.
  const standard = join(pyrightFolder(), 'dist/typeshed-fallback/stdlib');
  symlinkSync(standard, join(folder, 'the-typeshed/stdlib'), 'junction');
  const configuration = {
    // Without these three, pyright starts a Python interpreter, and that runs `.pth` files.
    venvPath: '.',
    venv: ENVIRONMENT,
    pythonVersion: version,
    pythonPlatform: 'All',
    include: [PROJECT],
    exclude: ['no-programs'],
    extraPaths: roots.map((root) => `${PROJECT}/${root}`),
    typeshedPath: 'the-typeshed',
    typeCheckingMode: 'standard',
    enableTypeIgnoreComments: false,
    reportDeprecated: 'error',
  };
  writeFileSync(join(folder, 'pyrightconfig.json'), JSON.stringify(configuration));
}

function spawnServer(folder: string) {
  const withoutWindow = ['--no-sandbox', '--no-zygote', '--disable-gpu', '--ozone-platform=headless'];
  const args = IS_PACKAGED
    ? [PYRIGHT_SWITCH, ...withoutWindow, `--user-data-dir=${join(folder, 'the-profile')}`]
    : [`--max-old-space-size=${LIMITS.bytes / MIB}`, pyrightScript()];
  const empty = join(folder, 'no-programs');
  const env = { SystemRoot: process.env.SystemRoot, PATH: empty, HOME: empty, TMPDIR: folder, TEMP: folder };
  // On Windows, Electron has no standard input, so the messages go over Node's own channel.
  return spawn(process.execPath, [...args, '--node-ipc'], {
    cwd: empty,
    env: { ...env, ...(!IS_PACKAGED && { ELECTRON_RUN_AS_NODE: '1' }) },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  });
}

/** `folder` already holds the project and its packages. */
export async function startPyright(folder: string, settings: PythonSettings, signal: AbortSignal): Promise<Pyright> {
  signal.throwIfAborted();
  configure(folder, settings);
  const child = spawnServer(folder);
  await started('pyright', child);
  const watch = watchProcess('pyright', child.pid!, signal);
  const ended = once(child, 'exit').finally(watch.stop);
  const failed = ended.then(([code, cause]) => {
    throw watch.killedFor ?? new TareError(`pyright stopped unexpectedly with ${cause ?? `exit code ${code}`}`);
  });
  const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
  connection.onRequest(() => null);
  connection.listen();
  // A message that cannot be sent means that the process has ended, which `failed` tells.
  const tell = (method: string, params: object) => void connection.sendNotification(method, params).catch(() => {});
  async function ask<Result>(method: string, params: object): Promise<Result> {
    // pyright's own words for a fault can quote the project.
    const answer = connection.sendRequest<Result>(method, params).catch(() => {
      throw watch.killedFor ?? new TareError(`pyright could not answer ${method}`);
    });
    return Promise.race([answer, failed]);
  }

  const uri = pathToFileURL(folder).href;
  await ask('initialize', {
    processId: process.pid,
    locale: 'en',
    workspaceFolders: [{ uri, name: 'project' }],
    capabilities: { textDocument: { diagnostic: { dynamicRegistration: true } } },
  });
  tell('initialized', {});
  tell('workspace/didChangeConfiguration', { settings: {} });
  const documentAt = (path: string) => ({ uri: pathToFileURL(join(folder, PROJECT, path)).href });
  return {
    async diagnose(path, text) {
      const textDocument = documentAt(path);
      const opened = { ...textDocument, languageId: 'python', version: 1, text };
      tell('textDocument/didOpen', { textDocument: opened });
      const { items } = await ask<{ items: Diagnostic[] }>('textDocument/diagnostic', { textDocument });
      return items.filter(({ severity }) => severity === 1);
    },
    async locate(what, path, position) {
      const params = { textDocument: documentAt(path), position };
      const found = await ask<{ uri: string; range: Diagnostic['range'] }[] | null>(`textDocument/${what}`, params);
      return (found ?? []).map((each) => ({
        path: relative(folder, fileURLToPath(each.uri)).replaceAll(sep, '/'),
        line: each.range.start.line + 1,
      }));
    },
    async close() {
      watch.kill(new TareError('pyright was closed'));
      await ended;
      connection.dispose();
    },
  };
}
