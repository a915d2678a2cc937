import { expect, test } from 'vitest';
import { decidingRecords } from '../../../../../../app/jobs/reviews/file/coverage';

/** `1.0 ab` is version 1.0 with the digests a and b. */
function pin(text, source = 'registry') {
  const [version, digests] = text.split(' ');
  return { version, source, digests: [...digests] };
}
const step = (from, to, fields = {}) => ({
  old: pin(from),
  new: pin(to),
  compared: true,
  decision: 'approved',
  ...fields,
});
const rejected = { decision: 'rejected' };

test.each([
  ['the same upgrade', [step('1 a', '2 b')], step('1 a', '2 b'), ['approved']],
  ['fewer files', [step('1 a', '2 bc')], step('1 a', '2 b'), ['approved']],
  ['another hash', [step('1 a', '2 b')], step('1 a', '2 c'), []],
  ['one more file', [step('1 a', '2 b')], step('1 a', '2 bc'), []],
  ['no hash at all', [step('1 a', '2 b')], step('1 a', '2 '), []],
  ['another source', [step('1 a', '2 b')], step('1 a', '2 b', { new: pin('2 b', 'other') }), []],
  ['another start', [step('1 a', '2 b')], step('0 z', '2 b'), []],
  ['a row that could not be compared', [step('1 a', '2 b')], step('1 a', '2 b', { compared: false }), []],
  ['contents that the reviewer could not see', [step('1 a', '2 b', { compared: false })], step('1 a', '2 b'), []],
  ['a chain', [step('2 b', '3 c'), step('1 a', '2 b')], step('1 a', '3 c'), ['approved', 'approved']],
  ['a chain whose links differ in digest', [step('1 a', '2 b'), step('2 x', '3 c')], step('1 a', '3 c'), []],
  [
    'a chain through a rejected version',
    [step('1 a', '2 b'), step('2 b', '3 c'), step('0 z', '2 b', rejected)],
    step('1 a', '3 c'),
    [],
  ],
  ['a circle', [step('1 a', '2 b'), step('2 b', '1 a')], step('1 a', '3 c'), []],
  [
    'a rejection beside an approval',
    [step('1 a', '2 b'), step('1 a', '2 b', rejected)],
    step('1 a', '2 b'),
    ['rejected'],
  ],
  ['a rejection from another start', [step('0 z', '2 b', rejected)], step('1 a', '2 b'), ['rejected']],
  ['a rejection of other bytes', [step('1 a', '2 x', rejected)], step('1 a', '2 b'), ['rejected']],
])('%s', (_, records, upgrade, decisions) => {
  expect(decidingRecords(records, upgrade).map(({ decision }) => decision)).toEqual(decisions);
});
