import { expect, test } from 'vitest';
import { queueMarkdown } from '../../../../../app/output/queue/markdown';
import { HIGH, OF_A_TOOL, queueRow } from '../../../../fixtures/queue-rows';

const MAX_COMMENT_LENGTH = 65_536;

const commentOn = (rows, expectsReviews = true) =>
  queueMarkdown({
    title: { name: 'app', old: 'a', new: 'b' },
    rows,
    lockfiles: ['lock'],
    unread: [],
    problems: [],
    expectsReviews,
  });

test('a large lane is folded away unless its approvals are all that is left, and each of its packages is still named', () => {
  const rows = Array.from({ length: 50 }, (_, id) => queueRow(id, OF_A_TOOL));
  expect(commentOn(rows)).toContain('### Nothing stands out (50)');
  const text = commentOn(rows, false);
  expect(text).toContain('<details><summary>Nothing stands out (50)</summary>');
  expect(new Set(text.match(/`p\d+ 1.0.0 → 1.1.0`/g)).size).toBe(50);
});

test('the comment on thousands of upgrades fits a pull request, and leads with what needs a decision', () => {
  const text = commentOn(
    Array.from({ length: 3000 }, (_, id) => queueRow(id, id === 2000 ? HIGH : { notes: [`Note ${id}.`] })),
  );
  expect(text.length).toBeLessThanOrEqual(MAX_COMMENT_LENGTH);
  expect(text).toMatch(
    /3,000 still to do\.\s+#+ Needs a decision \(1\)\s+#+ `p2000 1.0.0 → 1.1.0`\s+- \*\*high\*\*: It runs at install.\s+To approve/,
  );
});
