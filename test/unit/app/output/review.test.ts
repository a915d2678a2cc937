import { afterEach, expect, test, vi } from 'vitest';
import { htmlOf } from '../../../../app/output/html';
import { markdownOf } from '../../../../app/output/markdown';
import { patchPreamble, reviewSection } from '../../../../app/output/sections/review';

afterEach(() => void vi.unstubAllEnvs());

test("every export keeps a note whole, and dates the verdict on the reviewer's calendar", async () => {
  vi.stubEnv('TZ', 'America/Los_Angeles');
  const lines = ['if (a) {', `    ${'long'.repeat(400)}`, '\tb();'];
  const review = {
    verdict: { decision: 'rejected', note: 'One\nTwo', at: '2026-03-02T03:00:00.000Z' },
    notes: [{ path: 'a.js', side: 'new', line: 0, rendition: null, text: lines.join('\n') }],
    viewed: 1,
    files: 1,
  };
  const document = { title: 'demo', lead: '', sections: [await reviewSection({ review })] };
  for (const text of [markdownOf(document), [...htmlOf(document)].join(''), patchPreamble(review)]) {
    for (const part of [...lines, '2026-03-01', 'the whole file']) expect(text).toContain(part);
    expect(text).not.toContain('U+000A');
  }
});

const exportsOf = async (review) => {
  const document = { title: 'demo', lead: '', sections: [await reviewSection({ review })] };
  return { markdown: markdownOf(document), html: [...htmlOf(document)].join(''), patch: patchPreamble(review) };
};
const reviewWith = (texts, rest = {}) => ({
  verdict: null,
  notes: texts.map((text, at) => ({ path: 'a.js', side: 'new', line: at + 1, rendition: null, text })),
  viewed: 0,
  files: 1,
  ...rest,
});

test('a note keeps its blank lines and its joined characters, and a reason needs no verdict', async () => {
  const joined = ['👩\u200d💻', '1\ufe0f\u20e3', 'می\u200cخواهم'];
  const exported = await exportsOf(
    reviewWith([`One\n\nTwo ${joined.join(' ')} a\u200db\u202e`], { reason: 'Ask first.' }),
  );
  for (const text of Object.values(exported)) {
    for (const part of [...joined, 'Ask first.']) expect(text).toContain(part);
    expect(text).not.toMatch(/a\u200db|\u202e/);
  }
  expect(exported.patch).toContain('#   One\n#\n#   Two');
});

test.each(['é', 'é\n'])('long notes of %j leave room for the later ones in the Markdown', async (piece) => {
  const long = piece.repeat(19_000 / piece.length);
  const { markdown } = await exportsOf(reviewWith([long, long, long, 'The last note.']));
  expect(markdown.match(/cut for size|The last note\.|left out/g)).toEqual([
    ...Array(3).fill('cut for size'),
    'The last note.',
  ]);
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(60_000);
});
