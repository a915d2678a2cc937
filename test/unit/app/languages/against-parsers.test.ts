import { expect, test } from 'vitest';
import { foldsAgainstParser, generatedEdits } from '../../../fixtures/awkward-edits';
import { randomBelow } from '../../../fixtures/folds';

// The benchmark `readers` adds real files and more edits.
test.each(['js', 'ts', 'py', 'go', 'rs', 'java', 'rb'])(
  'no fold in .%s hides an edit that its own parser sees',
  async (extension) => {
    const { folded, hidden } = await foldsAgainstParser(extension, generatedEdits(extension, 300, randomBelow(1)));
    expect(hidden).toEqual([]);
    expect(folded).toBeGreaterThan(25);
  },
  120_000,
);

test('in Ruby, the space between a sign and a comment counts', async () => {
  const edits = ['-', '+', '*', '**', '&'].flatMap((sign) => {
    const [spaced, touching, bare] = [' # note', '# note', ''].map((end) => `y = m ${sign}${end}\n1\n`);
    return [
      [spaced, touching],
      [touching, spaced],
      [touching, bare],
      [spaced, bare],
    ];
  });
  expect(await foldsAgainstParser('rb', edits)).toEqual({ folded: 5, hidden: [] });
});
