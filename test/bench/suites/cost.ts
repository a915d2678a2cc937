// The CPU time and memory of `tare diff --json`, with all its analysis, beside unpacking and git.
import { check, cpuOf, profileTare, race, rounded, timeGit } from '../measure';
import { fetchPair } from '../packages';

/** Times git's CPU, for the folds, the API and the findings. */
const TARGETS = {
  'wheel pulumi-gcp 7.29.0 7.30.2': 4,
  'npm @aws-sdk/client-ec2 3.1183.0 3.1184.0': 5,
  'npm typescript 5.8.3 5.9.2': 12,
  'npm next 15.4.6 15.5.0': 4,
  'npm monaco-editor 0.52.2 0.53.0': 7,
};
/** Roles, symbols, bundles and binaries may add a third. */
const ALLOWANCE = 4 / 3;

for (const [pair, target] of Object.entries(TARGETS)) {
  const paths = await fetchPair(pair);
  let peak = 0;
  const analyse = () => (peak = Math.max(peak, profileTare(['diff', ...paths, '--json']).megabytes));
  const [tare, git] = race([() => cpuOf(analyse), () => cpuOf(() => timeGit(paths))], 3);
  const limit = target * ALLOWANCE;
  check(
    tare <= limit * git,
    `${pair}: Tare ${rounded(tare, 1)} s, git ${rounded(git, 1)} s; ${rounded(tare / git, 1)} × (at most ${rounded(limit, 1)})`,
  );
  check(peak < 1000, `${pair}: ${peak} MB (under 1,000)`);
}
