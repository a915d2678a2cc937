import { type Command, Option } from 'commander';
import { failOnOption } from './gates';
import type { UpgradesOptions } from './print-upgrades';

export function addUpgradesCommand(program: Command): void {
  program
    .command('upgrades')
    .description('compare every package that differs between two lockfiles')
    .argument('<OLD_LOCKFILE>', 'a lockfile of any name, told by its content')
    .argument('<NEW_LOCKFILE>', 'another of the same ecosystem')
    .addOption(new Option('--json', 'the queue as JSON').conflicts('markdown'))
    .option('--markdown', 'the queue as one pull-request comment')
    .option('--offline', 'use the cache alone')
    .option(
      '--allow-source <address>',
      'also ask this registry, for the packages that a lockfile ties to it',
      (address: string, earlier: string[] = []) => [...earlier, address],
    )
    .addOption(failOnOption())
    .action(async (before: string, after: string, options: UpgradesOptions) =>
      (await import('./print-upgrades')).printUpgrades({ old: before, new: after }, options),
    );
}
