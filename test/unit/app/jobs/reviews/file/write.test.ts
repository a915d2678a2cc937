import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { parseReviews } from '../../../../../../app/jobs/reviews/file/read';
import { changeReviews, written } from '../../../../../../app/jobs/reviews/file/write';
import { folderOf, saved, scratchFolder } from '../../../../../fixtures/scratch';
import { commitAll, gitIn } from '../../../../../fixtures/upgrades';

const NAME = 'tare-reviews.toml';
const pin = (version) => ({ version, source: 'registry', digests: [`sha512:${version}`] });
const record = (name, fields = {}) => ({
  package: `npm:${name}`,
  old: pin('1'),
  new: pin('2'),
  decision: 'approved',
  reviewer: 'ada',
  date: '2025-01-02T03:04:05Z',
  note: '',
  compared: true,
  lines: [],
  accepted: [],
  ...fields,
});
const put = (path, added) =>
  changeReviews(path, (reviews) => {
    const removed = reviews.filter((each) => each.record.package === added.package);
    return { removed, added: [written(added, removed)] };
  });
const textOf = (path) => readFileSync(path, 'utf8');
const namesIn = (path) => parse(textOf(path)).reviews.map((each) => each.package);

test('reviews are sorted, and any note comes back as it was written', async () => {
  const path = join(scratchFolder(), NAME);
  const note = 'a "quote", \\ # no comment\n],\u202e\0 😀';
  const lines = [{ path: 'a.js', side: 'old', line: 3, rendition: null, text: note }];
  const records = [record('a', { note, lines }), record('b', { old: null }), record('c', { compared: false })];
  for (const at of [2, 0, 1]) await put(path, records[at]);
  expect(parseReviews(NAME, textOf(path)).reviews.map((each) => each.record)).toEqual(records);
  expect(parse(textOf(path))).toMatchObject({ version: 1, reviews: [{ note }, {}, {}] });
  expect(textOf(path)).not.toContain('\u202e');
});

test.each(['\n', '\r\n'])('comments and unknown keys stay, with the line end %j', async (end) => {
  const review = (name) =>
    `{ package = "npm:${name}", new = "2", decision = "rejected", reviewer = "x", date = 2024-01-01`;
  const lines = [
    '# top',
    'version = 1 # why',
    'owner = "ops"',
    'reviews = [',
    '  # above c',
    `  ${review('c')}, ticket = 7 }, # beside c`,
    `  ${review('d')} },`,
    '  # last',
    ']',
    '[later]',
    'a = 1',
    '',
  ];
  const path = saved(NAME, lines.join(end));
  await put(path, record('a'));
  expect(textOf(path).split(end).toSpliced(4, 1)).toEqual(lines);
  await put(path, record('c'));
  expect(parse(textOf(path)).reviews[1]).toMatchObject({ decision: 'approved', ticket: 7 });
  expect(textOf(path)).toMatch(/# above c\s+# beside c/);
});

test.each([
  ['version = 1\nreviews = [\n  { package = \n', /line 3: it is not valid TOML/],
  ['version = 1\nreviews = [\n<<<<<<< HEAD\n]\n', /line 3: it has merge-conflict markers/],
  ['version = 1\nreviews = [\n  { package = "a", decision = "maybe" },\n]\n', /line 3: .*"decision"/],
  ['# a\nversion = 2\n', /line 2: a newer release/],
  [Buffer.from('version = 1\n# caf\xe9\n', 'latin1'), /line 2: it is not UTF-8/],
])('the damaged file %j is an error with its line, and is left alone', async (content, message) => {
  const path = saved(NAME, content);
  await expect(put(path, record('a'))).rejects.toThrow(message);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});

test('a link in its place is not written through', async () => {
  const [target, path] = [saved('other', ''), join(scratchFolder(), NAME)];
  symlinkSync(target, path);
  await expect(put(path, record('a'))).rejects.toThrow('is a link');
  expect(textOf(target)).toBe('');
});

test.each([[['a']], [[]]])('two branches that add neighbours to %j merge cleanly', async (earlier) => {
  const folder = folderOf({ README: '' });
  const path = join(folder, NAME);
  for (const name of earlier) await put(path, record(name));
  commitAll(folder);
  for (const name of ['b', 'c']) {
    gitIn(folder, 'checkout', '-b', name, 'main');
    await put(path, record(name));
    commitAll(folder);
  }
  gitIn(folder, 'merge', 'b');
  expect(namesIn(path).toSorted()).toEqual([...earlier, 'b', 'c'].map((name) => `npm:${name}`));
});

test('writers at the same time lose nothing', async () => {
  const path = join(scratchFolder(), NAME);
  await Promise.all(['c', 'a', 'b'].map((name) => put(path, record(name))));
  expect(namesIn(path)).toEqual(['npm:a', 'npm:b', 'npm:c']);
});
