import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { TareError, causeOf } from '../model/errors';
import { withShownAddresses } from '../model/shown-address';
import { COMMANDS } from './commands';
import { examplesOf } from './examples';
import { outliveReaders, printNotice } from './terminal';

const FAILED = 2;

function fail(error: unknown): void {
  if (!(error instanceof CommanderError)) printNotice(causeOf(error));
  // In the packaged app `exit` returns, and the code that is set here is the one that counts.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAILED;
  process.exit(process.exitCode);
}

export function createProgram(): Command {
  const program = new Command('tare')
    .description(description)
    .version(version)
    .configureOutput({ outputError: (text, write) => write(withShownAddresses(text)) })
    .exitOverride()
    .enablePositionalOptions();
  for (const add of COMMANDS) add(program);
  for (const command of program.commands) command.addHelpText('after', examplesOf(command.name()));
  program.showHelpAfterError('See tare --help.');
  return program.usage('[OLD NEW] [Chromium switches]\n       tare FOLDER\n       tare <command> …');
}

/** Leaves the outcome in `process.exitCode`, or ends the process on a failure. */
export async function runProgram(program: Command, args: string[]): Promise<void> {
  outliveReaders(fail);
  process.on('uncaughtException', fail);
  // Node ends with 0 when nothing is left to wait for, even if a promise was never kept.
  const stalled = () => fail(new TareError('it stopped before it had a result'));
  process.once('beforeExit', stalled);
  await program.parseAsync(args, { from: 'user' }).catch(fail);
  process.off('beforeExit', stalled);
}
