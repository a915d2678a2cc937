// `tare diff --json`, with all its analysis, beside unpacking and git.
import { check, race, rounded, timeGit, timeTare } from '../measure';
import { fetchPair } from '../packages';

const PAIR = 'npm @pulumi/gcp 8.39.0 8.41.1';

const paths = await fetchPair(PAIR);
const [tare, git] = race([() => timeTare('diff', ...paths, '--json'), () => timeGit(paths)]);
check(
  tare <= 4 * git,
  `${PAIR}: Tare ${rounded(tare)} s, git ${rounded(git)} s; ${rounded(tare / git)} × git (at most 4)`,
);
