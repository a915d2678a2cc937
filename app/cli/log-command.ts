import { type Command, InvalidArgumentError } from 'commander';
import type { SideOptions } from './sides';

export interface LogOptions extends SideOptions {
  S?: string;
  json?: true;
  prereleases?: true;
}

function nonEmpty(text: string): string {
  if (text === '') throw new InvalidArgumentError('It needs a text to look for.');
  return text;
}

export function addLogCommand(program: Command): void {
  program
    .command('log')
    .description('print one row for each release after OLD, up to NEW')
    .usage('OLD NEW [options] [-- PATH…]')
    .argument('<OLD>', 'a published version, such as npm:NAME@VERSION')
    .argument('<NEW>', 'the same, or just @VERSION')
    .argument('[PATH...]', 'only the releases that change these files, folders or globs; :!PATH leaves one out')
    .option('-S <text>', 'only the releases that change how often this text stands in a file', nonEmpty)
    .option('--json', 'the rows as JSON')
    .option('--prereleases', 'include prereleases')
    .option('--offline', 'use the cache alone')
    .option('--file <text>', 'which file of a release: a part of its name, or sdist or wheel')
    .action(async (before: string, after: string, filters: string[], options: LogOptions) =>
      (await import('./print-log')).printLog({ old: before, new: after }, filters, options),
    );
}
