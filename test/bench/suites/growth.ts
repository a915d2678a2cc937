// Ten times the input, in any one dimension, must cost the analysis at most twelve times the CPU.
import { spawnSync } from 'node:child_process';
import { CLI, NODE } from '../../fixtures/cli';
import { GROWING } from '../growing';
import { check, cpuOf, rounded } from '../measure';

function cpuOfTare(args) {
  return cpuOf(() => {
    const { stdout, stderr } = spawnSync(NODE, [CLI, ...args], {
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
      timeout: 120_000,
    });
    if (!stdout.startsWith('{')) throw new Error(`tare ${args[0]} gave no report: ${stderr}`);
  });
}

for (const [grown, [size, argumentsFor]] of Object.entries(GROWING)) {
  const [small, large] = [size / 10, size].map((each) => cpuOfTare(argumentsFor(each)));
  check(
    large <= 12 * small,
    `${grown}, ${size / 10} → ${size}: ${rounded(small)} s → ${rounded(large)} s, ${rounded(large / small, 1)} × (at most 12)`,
  );
}
