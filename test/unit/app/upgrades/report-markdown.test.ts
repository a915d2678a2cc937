import { expect, test } from 'vitest';
import { queueMarkdown } from '../../../../app/upgrades/report-markdown';
import { HIGH, queueRow } from '../../../fixtures/queue-rows';

const MAX_COMMENT_LENGTH = 65_536;

test('the comment on thousands of upgrades fits a pull request, and leads with what needs a person', () => {
  const rows = Array.from({ length: 3000 }, (_, id) => queueRow(id, id === 2000 ? HIGH : { notes: [`Note ${id}.`] }));
  const text = queueMarkdown({
    title: { name: 'app', old: 'a', new: 'b' },
    rows,
    lockfiles: ['lock'],
    unread: [],
    problems: [],
    expectsReviews: true,
  });
  expect(text.length).toBeLessThanOrEqual(MAX_COMMENT_LENGTH);
  expect(text).toMatch(/3,000 still to do\.\s+#+ Needs a person\s+- `p2000 1.1.0`: It runs at install/);
});
