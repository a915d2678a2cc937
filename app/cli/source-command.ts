import { type Command, Option } from 'commander';
import type { SideOptions } from './sides';

export interface RepositoryOptions extends SideOptions {
  repo?: string;
  ref?: string;
}

export interface SourceOptions extends RepositoryOptions {
  json?: true;
  patch?: true;
  exitCode?: true;
}

export const refOption = () =>
  new Option('--ref <ref>', 'the tag, branch or commit, in place of the one that Tare finds');

export function addSourceCommand(program: Command): void {
  program
    .command('source')
    .description('hold a package against a commit of its repository')
    .usage('SIDE --repo FOLDER_OR_ADDRESS [options]')
    .argument('<SIDE>', 'an archive, a folder, a spec such as npm:NAME@VERSION, or a package URL')
    .option('--repo <repository>', 'the folder of a clone, or an https address to fetch the commit from')
    .addOption(refOption())
    .option('--json', 'every shipped file and its status, as JSON')
    .addOption(new Option('--patch', 'the differences, from the commit to the package').conflicts('json'))
    .option('--exit-code', 'exit with 1 if a file differs or is only in the package, unless the packing tool wrote it')
    .option('--offline', 'use the cache alone')
    .option('--file <text>', 'which file of a release: a part of its name, or sdist or wheel')
    .action(async (side: string, options: SourceOptions) =>
      (await import('./print-source')).printSource(side, options),
    );
}
