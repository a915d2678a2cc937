#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { causeOf, codeOf } from '../model/errors';
import { addDiffCommand } from './diff-command';
import { printNotice } from './terminal';
import { addUpgradesCommand } from './upgrades-command';

const FAILED = 2;

function fail(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : FAILED);
  // A reader such as `head` has seen enough.
  if (codeOf(error) === 'EPIPE') process.exit();
  printNotice(causeOf(error));
  process.exit(FAILED);
}

// V8's optimiser took a third of the processor time of a short run, most of it on inlining that never paid off.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');

process.stdout.on('error', fail);
process.on('uncaughtException', fail);

// `npm start` runs in the checkout, but the paths after it are relative to where it was typed.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = new Command('tare').description(description).version(version).exitOverride().enablePositionalOptions();
addDiffCommand(program);
addUpgradesCommand(program);
program
  .usage('[OLD NEW] [Chromium switches]\n       tare <command> …')
  .argument('[OLD NEW...]', 'open the window on these two')
  .allowUnknownOption()
  .action(async (args: string[]) => (await import('./open-window')).openWindow(args));
program.parseAsync().catch(fail);
