// The CPU time and memory of `tare diff --json`, with all its analysis, beside unpacking and git.
import { launchTare } from '../../fixtures/window';
import { check, cpuOf, profileTare, race, rounded, timeGit } from '../measure';
import { fetchPair } from '../packages';
import { totalMegabytes } from '../renderer';

/** Times git's CPU, for the folds, the API and the findings. */
const TARGETS = {
  'wheel pulumi-gcp 7.29.0 7.30.2': 4,
  'npm @aws-sdk/client-ec2 3.1183.0 3.1184.0': 5,
  'npm typescript 5.8.3 5.9.2': 12,
  'npm next 15.4.6 15.5.0': 4,
  'npm monaco-editor 0.52.2 0.53.0': 7,
};
/** Roles, symbols, bundles and binaries may add a third, and doing without V8's flags and patched libraries a quarter. */
const ALLOWANCE = (4 / 3) * (5 / 4);

/** From the drop until the Overview is whole: the seconds, and the most that all of the app's processes held at once. */
async function inWindow(paths) {
  const tare = await launchTare();
  const start = performance.now();
  await tare.drop(...paths);
  let megabytes = 0;
  while ((await tare.page.getByText('What was checked').count()) === 0) {
    megabytes = Math.max(megabytes, (await totalMegabytes(tare)).all);
    await tare.page.waitForTimeout(200);
  }
  const seconds = (performance.now() - start) / 1000;
  await tare.app.close();
  return { seconds, megabytes };
}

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
  check(peak < 1200, `${pair}: ${peak} MB (under 1,200)`);
  const { seconds, megabytes } = await inWindow(paths);
  check(megabytes < 1400, `${pair}: the window takes ${rounded(seconds, 1)} s and ${megabytes} MB (under 1,400)`);
}
