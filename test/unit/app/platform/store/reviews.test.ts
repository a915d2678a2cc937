import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { folders } from '../../../../../app/platform/system/folders';
import {
  lastApprovedVersion,
  notesOf,
  reasonAndEdits,
  registerFiles,
  reviewSummary,
  setFoldedFiles,
  setMarks,
  setNote,
  setReason,
  setOwnVerdict,
  ownVerdict,
  verdictAfter,
  verdictOnOtherFiles,
  viewedFiles,
} from '../../../../../app/platform/store/reviews';
import { markKeyOf } from '../../../../../app/output/views/mark-key';
import { comparing } from '../../../../fixtures/engine';
import { folderOf, scratchFolder } from '../../../../fixtures/scratch';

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

const setVerdict = (on, decision) => setOwnVerdict(on, verdictAfter(ownVerdict(on.keys), decision));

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
    setVerdict(subject('My_Package', before, after), { decision, note: after });
    await setTimeout(2);
  };
  await judge('1', '2', 'approved');
  await judge('2', '3', 'approved');
  expect(lastApprovedVersion('pypi', 'my-package')).toBe('3');
  await judge('1', '3', 'rejected');
  expect(lastApprovedVersion('pypi', 'my-package')).toBe('2');
  expect(
    verdictOnOtherFiles({ ...subject('my.package', '1', '3'), keys: { old: 'a', new: 'b' } }).verdict,
  ).toMatchObject({
    decision: 'rejected',
    note: '3',
  });
  await judge('1', '2', null);
  expect(lastApprovedVersion('pypi', 'my-package')).toBeNull();
});

test('a reason is kept before a verdict and after it, and progress leaves folded files out', () => {
  const read = subject('reason', '1', '2');
  registerFiles(read, ['r1', 'r2', 'r3']);
  setReason(read, 'Looks odd');
  setVerdict(read, { decision: 'rejected' });
  setFoldedFiles(read, [1]);
  setMarks(['r1', 'r2'], true);
  expect(reviewSummary(read.keys)).toMatchObject({ verdict: { note: 'Looks odd' }, toRead: { viewed: 1, files: 2 } });
  setVerdict(read, { decision: null });
  expect(reasonAndEdits(read.keys).reason).toBe('Looks odd');
});

test('reviews in the first format open whole', () => {
  vi.stubEnv('TARE_HOME', scratchFolder());
  const first = new DatabaseSync(join(folders().data, 'review.db'));
  first.exec(`
    CREATE TABLE reviews (id INTEGER PRIMARY KEY, old_key, new_key, ecosystem, name, old_version, new_version,
      decision, verdict_note, decided_at, UNIQUE (old_key, new_key));
    CREATE TABLE review_files (review, file, mark);
    CREATE TABLE marks (mark);
    CREATE TABLE notes (review, path, side, line, rendition, text);
    INSERT INTO reviews VALUES (1, 'a', 'b', 'npm', 'demo', '1', '2', 'approved', 'Fine', '2026-03-01T09:30:00.000Z');
    INSERT INTO review_files VALUES (1, 0, 'x'), (1, 1, 'y');
    INSERT INTO marks VALUES ('y');
    INSERT INTO notes VALUES (1, 'a.js', 'new', 3, '', 'Why?');
    PRAGMA user_version = 1`);
  first.close();
  const keys = { old: 'a', new: 'b' };
  expect(reviewSummary(keys)).toMatchObject({ files: 2, viewed: 1, verdict: { decision: 'approved', note: 'Fine' } });
  expect(notesOf(keys)).toEqual([{ path: 'a.js', side: 'new', line: 3, rendition: null, text: 'Why?' }]);
  expect(reasonAndEdits(keys)).toEqual({ reason: 'Fine', edits: [] });
  vi.unstubAllEnvs();
});
