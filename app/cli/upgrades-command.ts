import { type Command, Option } from 'commander';
import { failOnOption } from './gates';
import type { UpgradesOptions } from './print-upgrades';

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function addUpgradesCommand(program: Command): void {
  program
    .command('upgrades')
    .description('compare every package that differs between two lockfiles, or that a branch changes')
    .usage('OLD_LOCKFILE NEW_LOCKFILE [options]\n       tare upgrades --base REF [options]')
    .argument('[OLD_LOCKFILE]', 'a lockfile of any name, told by its content')
    .argument('[NEW_LOCKFILE]', 'another of the same ecosystem')
    .option('--base <ref>', 'compare the working tree with its merge base with this branch')
    .option('--project <folder>', 'the project, whose uses are checked; with --base, by default the current folder')
    .addOption(new Option('--json', 'the queue as JSON').conflicts('markdown'))
    .option('--markdown', 'the queue as one pull-request comment')
    .option('--offline', 'use the cache alone')
    .option('--allow-source <address>', 'also ask this registry, for the packages that a lockfile ties to it', repeated)
    .addOption(failOnOption(['breaking', 'unreviewed']))
    .option('--approve <name>', 'record an approval of NAME or NAME@VERSION in the review file', repeated)
    .option('--reject <name>', 'record a rejection', repeated)
    .option('--note <text>', 'the reason for that decision')
    .option('--reviews <file>', "the review file; by default, the project's tare-reviews.toml")
    .action(async (before: string | undefined, after: string | undefined, options: UpgradesOptions) =>
      (await import('./print-upgrades')).printUpgrades([before, after], options),
    );
}
