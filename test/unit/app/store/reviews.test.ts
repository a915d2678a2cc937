import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import {
  lastApprovedVersion,
  notesOf,
  registerFiles,
  reviewSummary,
  setMarks,
  setNote,
  setVerdict,
  verdictOfUpgrade,
  viewedFiles,
} from '../../../../app/store/reviews';
import { markKeyOf } from '../../../../app/views/mark-key';
import { comparing } from '../../../fixtures/engine';
import { folderOf } from '../../../fixtures/scratch';

const subject = (name, before, after) => ({
  keys: { old: `${name} ${before}`, new: `${name} ${after}` },
  ecosystem: 'pypi',
  name,
  versions: { old: before, new: after },
});

test('a mark belongs to the two contents and their modes, not to a path', async () => {
  const before = folderOf({ a: '1', b: '1', c: '1', d: '1' });
  const after = folderOf({ a: '2', b: '2', c: '3', d: { content: '2', executable: true } });
  const [a, b, c, d] = await comparing(before, after, ({ pairs }) => pairs.map(markKeyOf));
  expect(a).toBe(b);
  expect(new Set([a, c, d]).size).toBe(3);
});

test('progress follows marks made in any comparison', () => {
  const [one, two] = [subject('marks', '1', '2'), subject('marks', '1', '3')];
  registerFiles(one, ['x', 'y']);
  registerFiles(two, ['z', 'y', 'x']);
  setMarks(['x', 'y'], true);
  setMarks(['y'], false);
  expect(viewedFiles(two.keys)).toEqual([2]);
  expect(reviewSummary(one.keys)).toEqual({ files: 2, viewed: 1, notes: 0, verdict: null });
  expect(reviewSummary({ old: 'never', new: 'opened' })).toBeNull();
});

test('a note replaces the one on its line, and a blank one removes it', () => {
  const noted = subject('notes', '1', '2');
  const note = { path: "it's.py", side: 'new', line: 3, rendition: null, text: 'second' };
  for (const each of [{ ...note, text: 'first' }, note, { ...note, rendition: 'reformatted' }]) setNote(noted, each);
  expect(notesOf(noted.keys)).toHaveLength(2);
  setNote(noted, { ...note, rendition: 'reformatted', text: ' \n' });
  expect(notesOf(noted.keys)).toEqual([note]);
});

test('the last approved version passes over one that was rejected since', async () => {
  const judge = async (before, after, decision) => {
    setVerdict(subject('My_Package', before, after), decision && { decision, note: after });
    await setTimeout(2);
  };
  await judge('1', '2', 'approved');
  await judge('2', '3', 'approved');
  expect(lastApprovedVersion('pypi', 'my-package')).toBe('3');
  await judge('1', '3', 'rejected');
  expect(lastApprovedVersion('pypi', 'my-package')).toBe('2');
  expect(verdictOfUpgrade('pypi', 'my.package', { old: '1', new: '3' })).toMatchObject({
    decision: 'rejected',
    note: '3',
  });
  await judge('1', '2', null);
  expect(lastApprovedVersion('pypi', 'my-package')).toBeNull();
});
