#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { createProgram, runProgram } from './program';

// V8's optimiser took a third of the processor time of a short run, most of it on inlining that never paid off.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
// Node 20 has no quicker optimiser below that one, and hands it much that will hardly run again.
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=500000');

// `npm start` runs in the checkout, but the paths after it are relative to where it was typed.
if (process.env.npm_lifecycle_event === 'start' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const program = createProgram()
  .argument('[OLD NEW...]', 'open the window on these two')
  .option('--download-electron', "fetch Tare's own Electron, in place of the fallback")
  .allowUnknownOption()
  .action(async (args: string[], options: { downloadElectron?: true }) => {
    const { downloadOwnElectron, openWindow } = await import('./open-window');
    return options.downloadElectron ? downloadOwnElectron() : openWindow(args);
  });
void runProgram(program, process.argv.slice(2));
