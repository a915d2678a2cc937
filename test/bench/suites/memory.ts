// Peak memory of the command line on very large inputs.
import { removeScratch } from '../../fixtures/scratch';
import { generatedPair } from '../generated';
import { check, profileTare, rounded } from '../measure';
import { fetchPair } from '../packages';

const MIB = 2 ** 20;
const CASES = {
  'tensorflow-cpu 2.18.0 → 2.18.1': () => fetchPair('wheel tensorflow-cpu 2.18.0 2.18.1'),
  'two tarballs of 200,000 entries': () => generatedPair(200_000, 400),
  'two 2 GB tarballs': () => generatedPair(2048, MIB),
  'two 4 GB tarballs': () => generatedPair(16, 256 * MIB),
};

for (const [name, make] of Object.entries(CASES)) {
  const { seconds, megabytes } = profileTare(['diff', ...(await make()), '--patch']);
  check(megabytes < 1000, `${name}: ${megabytes} MB (under 1,000) in ${rounded(seconds, 1)} s`);
  removeScratch();
}
