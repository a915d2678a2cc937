// `tare diff --patch`, cold, beside unpacking and git, and beside `npm diff`.
import { scratchFolder } from '../../fixtures/scratch';
import { check, race, rounded, timeGit, timeTare, timed } from '../measure';
import { fetchPair } from '../packages';
import { TARBALL_PAIRS, WHEEL_PAIRS } from '../pairs';

const NPM_TIMEOUT = 60;

/** Half of its files change, where the other wheels share nearly all of theirs. */
const REWRITTEN = 'wheel pulumi-gcp 7.29.0 7.30.2';

for (const pair of [...TARBALL_PAIRS, ...WHEEL_PAIRS, REWRITTEN]) {
  const paths = await fetchPair(pair);
  const [tare, git] = race([() => timeTare('diff', ...paths, '--patch'), () => timeGit(paths)], 7);
  const isNpm = TARBALL_PAIRS.includes(pair);
  const npm =
    isNpm &&
    timed('npm', ['diff', ...paths.map((path) => `--diff=${path}`)], { cwd: scratchFolder(), timeout: NPM_TIMEOUT });
  const peer = isNpm ? `, npm diff ${npm === Infinity ? `over ${NPM_TIMEOUT}` : rounded(npm, 1)} s` : '';
  const target = isNpm ? 0.6 : pair === REWRITTEN ? 1 : 0.4;
  check(
    tare <= target * git,
    `${pair}: Tare ${rounded(tare)} s, git ${rounded(git)} s${peer}; ${rounded(tare / git)} × git (at most ${target})`,
  );
}
