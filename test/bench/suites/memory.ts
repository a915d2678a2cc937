// Peak memory of the command line on very large inputs.
import { removeScratch } from '../../fixtures/scratch';
import { generatedPair } from '../generated';
import { check, profileTare, rounded } from '../measure';

const MIB = 2 ** 20;
const CASES = {
  'two 2 GB tarballs': () => generatedPair(2048, MIB),
};

for (const [name, make] of Object.entries(CASES)) {
  const { seconds, megabytes } = profileTare('diff', ...(await make()), '--patch');
  check(megabytes < 1000, `${name}: ${megabytes} MB (under 1,000) in ${rounded(seconds, 1)} s`);
  removeScratch();
}
