// On real pairs: the patch rebuilds the new tree, and the counts are git's.
import { checkAgainstGit } from '../exactness';
import { check, rounded } from '../measure';
import { fetchPair, unpack } from '../packages';
import { TARBALL_PAIRS, WHEEL_PAIRS } from '../pairs';

const PAIRS = [
  ...TARBALL_PAIRS,
  ...WHEEL_PAIRS,
  'npm vite 7.1.4 7.1.5',
  'npm axios 1.8.1 1.8.2',
  'npm react-dom 19.1.0 19.1.1',
  'npm @types/node 25.5.0 25.6.0',
  'npm @esbuild/linux-x64 0.25.0 0.25.1',
  'wheel setuptools 80.9.0 84.2.1',
  'wheel rich 13.9.4 14.0.0',
  'sdist flask 3.0.3 3.1.0',
  'sdist requests 2.32.3 2.34.2',
  'sdist django 5.2.19 5.2.20',
];

let [inPlace, agreeing] = [0, 0];
for (const pair of PAIRS) {
  const paths = await fetchPair(pair);
  const result = await checkAgainstGit(pair, paths, paths.map(unpack));
  inPlace += result.inPlace;
  agreeing += result.agreeing;
}
check(
  agreeing >= 0.99 * inPlace,
  `${agreeing} of ${inPlace} files changed in place have git's counts: ${rounded((100 * agreeing) / inPlace)}% (at least 99%)`,
);
