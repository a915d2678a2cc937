// Ten times the files, or ten times the bytes, must cost at most twelve times the time.
import { generatedPair } from '../generated';
import { check, race, rounded, timeTare } from '../measure';

const CASES = {
  files: [
    [5000, 2000],
    [50_000, 2000],
  ],
  bytes: [
    [200, 100_000],
    [200, 1_000_000],
  ],
};

for (const [grown, sizes] of Object.entries(CASES)) {
  const pairs = [await generatedPair(...sizes[0]), await generatedPair(...sizes[1])];
  const [small, large] = race(
    pairs.map((pair) => () => timeTare('diff', ...pair, '--patch')),
    3,
  );
  check(
    large <= 12 * small,
    `ten times the ${grown}: ${rounded(small)} s → ${rounded(large)} s, ${rounded(large / small, 1)} × (at most 12)`,
  );
}
