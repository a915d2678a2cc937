// 100,000 mutated inputs through the readers and parsers.
import { readdirSync } from 'node:fs';
import { fuzz } from '../../fixtures/fuzz';
import { scratchFolder } from '../../fixtures/scratch';
import { check } from '../measure';

// Anything written outside the data folder would land in one of these.
const [home, previous] = [
  scratchFolder(),
  { cwd: process.cwd(), env: { HOME: process.env.HOME, TMPDIR: process.env.TMPDIR ?? '' } },
];
process.chdir(home);
Object.assign(process.env, { HOME: home, TMPDIR: home });
const { inputs, refused, slowestMs, failures } = await fuzz({
  archives: 45_000,
  lockfiles: 25_000,
  advisories: 10_000,
  settings: 5000,
  queries: 5000,
  packages: 10_000,
});
process.chdir(previous.cwd);
Object.assign(process.env, previous.env);

for (const failure of failures.slice(0, 20)) console.log(`        ${failure}`);
check(failures.length === 0, `${inputs} inputs: ${refused} named errors, ${failures.length} crashes`);
check(slowestMs < 5000, `the slowest took ${Math.round(slowestMs)} ms`);
check(
  readdirSync(home).length === 0,
  `${readdirSync(home).length} files were written to the working, home or temporary folder`,
);
