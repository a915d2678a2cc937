#!/usr/bin/env node
import { isCommand } from './is-command';
import { createProgram, runProgram } from './program';

// `npm start` runs in the checkout, but the paths after it are relative to where it was typed.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = createProgram();
const given = process.argv.slice(2);
// Without the window's arguments, a word that is no command is an error that names the nearest one.
if (given[0]?.startsWith('-') || !isCommand(given[0]))
  program
    .argument('[OLD NEW...]', "open the window on these two, or on a project's folder")
    .option('--download-electron', "fetch Tare's own Electron, in place of the fallback")
    .allowUnknownOption()
    .action(async (args: string[], options: { downloadElectron?: true }) => {
      const { downloadOwnElectron, openWindow } = await import('./open-window');
      return options.downloadElectron ? downloadOwnElectron() : openWindow(args);
    });
void runProgram(program, given);
