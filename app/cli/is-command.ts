import { existsSync } from 'node:fs';

/** Whether a first argument asks for the command line, and not for the window. So does a plain word that is no file. */
export const isCommand = (argument = '') =>
  /^(?:diff|upgrades|outdated|log|source|mcp|-h|--help|-V|--version)$/.test(argument) ||
  (/^[a-z][a-z-]*$/i.test(argument) && !existsSync(argument));
