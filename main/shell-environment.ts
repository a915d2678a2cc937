// The Dock and a desktop's menu start a program without the variables of the user's shell, such as GOPRIVATE.
import { delimiter } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { app } from 'electron';
import { TareError } from '../app/model/errors';
import { completeEnvironmentWith } from '../app/platform/network/environment';

const PATIENCE_MS = 15_000;
/** These would move the data folder of the running window, change how its programs start, or describe the shell itself. */
const LEFT_OUT =
  /^(?:TARE_HOME|XDG_DATA_HOME|TMPDIR|ELECTRON_\w+|NODE_OPTIONS|PWD|OLDPWD|SHLVL|_|DISABLE_AUTO_UPDATE|ZSH_TMUX_\w+)$/;

let reading: Promise<void> | undefined;

/** A variable that Tare was started with stays as it is. */
async function addShellVariables(): Promise<void> {
  const { shellEnv } = await import('shell-env');
  // Without a name, the library tries other shells when the user's own cannot run its command.
  const shell = /\/(?:ba|da|fi|k|z)?sh$/.test(process.env.SHELL ?? '') ? process.env.SHELL : undefined;
  // Dash would put the library's delimiter into this variable, and so cut its answer short.
  delete process.env._;
  const { PATH, ...variables } = await shellEnv(shell);
  for (const [name, value] of Object.entries(variables))
    if (/^\w+$|^p?npm_config_/i.test(name) && !LEFT_OUT.test(name)) process.env[name] ??= value;
  const folders = [PATH, process.env.PATH].flatMap((list) => list?.split(delimiter) ?? []);
  process.env.PATH = [...new Set(folders)].filter(Boolean).join(delimiter);
}

async function readShell(): Promise<void> {
  const unknown = (cause: string) =>
    new TareError(
      `Your shell ${cause}, so Tare does not know which registries you use, and asks none. Mend the shell's start-up files, or start Tare from a terminal.`,
    );
  reading ??= addShellVariables().catch(() => {
    reading = undefined;
    throw unknown('failed to start');
  });
  const late = async () => {
    await setTimeout(PATIENCE_MS, undefined, { ref: false });
    throw unknown('did not finish starting');
  };
  await Promise.race([reading, late()]);
}

/** The shell starts once the page has loaded, or when a request needs it sooner. */
export function adoptShellEnvironment(): void {
  if (process.platform === 'win32' || [0, 1, 2].some(isatty)) return;
  completeEnvironmentWith(readShell);
  // A failure is told by the request that it stops.
  app.once('web-contents-created', (_, page) => page.once('did-finish-load', () => void readShell().catch(() => {})));
}
