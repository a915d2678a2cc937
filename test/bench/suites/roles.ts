// How many lines are left to read first in real upgrades.
import { runningLines } from '../../../app/model/roles';
import { tare } from '../../fixtures/cli';
import { check } from '../measure';
import { NOISY_UPGRADES, ORDINARY_UPGRADES } from '../role-pairs';

async function runningIn([upgrade, limit]) {
  const { stdout, stderr, code } = await tare(['diff', ...upgrade.split(' '), '--json']);
  if (code !== 0) throw new Error(stderr);
  const { toRead, roles } = JSON.parse(stdout).totals;
  const running = runningLines(roles);
  const addsUp = Object.values(roles).reduce((sum, lines) => sum + lines, 0) === toRead;
  check(
    addsUp && running <= (limit ?? Infinity),
    `${upgrade}: ${running} of ${toRead} lines to read run or are vendored${limit ? ` (at most ${limit})` : ''} ${JSON.stringify(roles)}`,
  );
  return running;
}

let total = 0;
for (const upgrade of Object.entries(ORDINARY_UPGRADES)) total += await runningIn(upgrade);
check(total <= 20_000, `${total} lines in the ordinary upgrades (at most 20,000)`);
for (const upgrade of Object.entries(NOISY_UPGRADES)) await runningIn(upgrade);
