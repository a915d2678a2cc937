// Ten times the rows take at most twelve times the CPU. Offline, every row fails at once, so this is the queue's own cost.
import { spawnSync } from 'node:child_process';
import { CLI, NODE } from '../../fixtures/cli';
import { saved } from '../../fixtures/scratch';
import { branchOf, integrityOf } from '../../fixtures/upgrades';
import { check, cpuOf } from '../measure';

const REPORT_PEAK = saved(
  'peak.cjs',
  "process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`));",
);

function lockOf(count, version) {
  const packages = Array.from({ length: count }, (_, at) => [
    `node_modules/p${at}`,
    { version, integrity: integrityOf(`${at} ${version}`), dependencies: at > 0 ? { [`p${at >> 1}`]: '*' } : {} },
  ]);
  const root = { dependencies: { [`p${count - 1}`]: '*' } };
  return {
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: { '': root, ...Object.fromEntries(packages) },
    }),
  };
}

const [few, many] = [2000, 20_000].map((count) => {
  const cwd = branchOf(lockOf(count, '1.0.0'), lockOf(count, '1.1.0'));
  const args = ['--require', REPORT_PEAK, CLI, 'upgrades', '--base', 'main', '--offline', '--json'];
  let output;
  const cpu = cpuOf(() => (output = spawnSync(NODE, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 })));
  check(JSON.parse(output.stdout).upgrades.length === count, `${count} rows are listed`);
  return { cpu, megabytes: Math.round(Number(/^peak (\d+)/m.exec(output.stderr)[1]) / 1024) };
});
check(many.cpu <= 12 * few.cpu, `20,000 rows take ${many.cpu} s of CPU, and 2,000 take ${few.cpu} s`);
check(many.megabytes < 1024, `20,000 rows take ${many.megabytes} MB`);
