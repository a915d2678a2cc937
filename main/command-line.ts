// The packaged app has no Node beside it, so its own program runs the commands.
import { app } from 'electron';
import { isCommand } from '../app/cli/is-command';

/** The command and what follows it. Before it stand only Chromium's switches. Null where the window is wanted. */
export function commandArguments(): string[] | null {
  const first = process.argv.findIndex((arg, at) => at > 0 && (isCommand(arg) || !arg.startsWith('-')));
  return app.isPackaged && isCommand(process.argv[first]) ? process.argv.slice(first) : null;
}

export async function runCommandLine(args: string[]): Promise<void> {
  // Node warns that SQLite is experimental, although no command uses it.
  process.removeAllListeners('warning');
  app.dock?.hide();
  const { createProgram, runProgram } = await import('../app/cli/program');
  await runProgram(createProgram(), args);
  process.stdout.write('', () => app.exit(Number(process.exitCode ?? 0)));
}
