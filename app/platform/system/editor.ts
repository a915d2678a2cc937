// Finds the user's editor and starts it.
import { once } from 'node:events';
import { homedir } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import spawn from 'cross-spawn';
import { TareError } from '../../model/errors';
import { findTool, firstProgram } from './find-tool';
import { surroundings } from './surroundings';

/** The presets' commands, under a folder of applications. Many installs never put them on the PATH. */
const INSTALLED: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  darwin: {
    code: 'Visual Studio Code.app/Contents/Resources/app/bin/code',
    cursor: 'Cursor.app/Contents/Resources/app/bin/cursor',
    zed: 'Zed.app/Contents/MacOS/cli',
    subl: 'Sublime Text.app/Contents/SharedSupport/bin/subl',
    idea: 'IntelliJ IDEA.app/Contents/MacOS/idea',
    emacsclient: 'Emacs.app/Contents/MacOS/bin/emacsclient',
  },
  win32: {
    code: 'Microsoft VS Code/bin/code.cmd',
    cursor: 'cursor/resources/app/bin/cursor.cmd',
    subl: 'Sublime Text/subl.exe',
    idea: 'IntelliJ IDEA/bin/idea64.exe',
  },
};

function applicationFolders(platform: NodeJS.Platform): string[] {
  const { LOCALAPPDATA, ProgramFiles } = surroundings().env;
  if (platform === 'darwin') return [join(homedir(), 'Applications'), '/Applications'];
  return [LOCALAPPDATA && join(LOCALAPPDATA, 'Programs'), ProgramFiles].flatMap((folder) => folder || []);
}

/** It never looks in the working folder, as Windows would, because that may be a branch's checkout. */
export async function findEditor(name: string, platform = process.platform): Promise<string | null> {
  // Beside code.cmd lies a `code` for Unix shells, which Windows cannot start.
  const endings = platform === 'win32' && extname(name) === '' ? ['.exe', '.cmd', '.bat'] : [''];
  if (basename(name) !== name) return firstProgram(endings.map((ending) => resolve(homedir(), name + ending)));
  const installed = INSTALLED[platform]?.[name];
  const usual = typeof installed === 'string' ? applicationFolders(platform).map((each) => join(each, installed)) : [];
  return (await findTool(name, endings)) ?? firstProgram(usual);
}

export async function launchEditor(name: string, args: string[]): Promise<void> {
  const program = await findEditor(name);
  if (program === null) throw new TareError('it was not found. Give its whole path');
  // An editor that is built on Electron would otherwise start as Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = surroundings().env;
  // cross-spawn gives a batch file to cmd.exe, with its arguments escaped. Detached, that would open a console.
  const isBatch = process.platform === 'win32' && /\.(?:cmd|bat)$/i.test(program);
  const child = spawn(program, args, {
    stdio: 'ignore',
    detached: !isBatch,
    windowsHide: isBatch,
    cwd: homedir(),
    env,
  });
  await once(child, 'spawn');
  child.unref();
}
