#!/usr/bin/env node
import { createProgram, runProgram } from './program';

// `npm start` runs in the checkout, but the paths after it are relative to where it was typed.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = createProgram()
  .argument('[OLD NEW...]', "open the window on these two, or on a project's folder")
  .option('--download-electron', "fetch Tare's own Electron, in place of the fallback")
  .allowUnknownOption()
  .action(async (args: string[], options: { downloadElectron?: true }) => {
    const { downloadOwnElectron, openWindow } = await import('./open-window');
    return options.downloadElectron ? downloadOwnElectron() : openWindow(args);
  });
void runProgram(program, process.argv.slice(2));
