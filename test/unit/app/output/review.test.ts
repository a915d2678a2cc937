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
