import { expect, test } from 'vitest';
import { foldsAgainstParser, generatedEdits } from '../../../fixtures/awkward-edits';
import { randomBelow } from '../../../fixtures/folds';

// The benchmark `readers` adds Go, Rust, real files and more edits.
test.each(['js', 'ts', 'py', 'java', 'rb'])(
  'no fold in .%s hides an edit that its own parser sees',
  async (extension) => {
    const { folded, hidden } = await foldsAgainstParser(extension, generatedEdits(extension, 300, randomBelow(1)));
    expect(hidden).toEqual([]);
    expect(folded).toBeGreaterThan(25);
  },
);
