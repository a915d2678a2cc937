import { expect, test } from 'vitest';
import { contentsOf } from '../../../../../app/checks/manifest/contents';
import { noteGroups } from '../../../../../app/model/release-notes';
import { npmPackage, wheel } from '../../../../fixtures/archives';
import { comparing } from '../../../../fixtures/engine';

const notesOf = async (before, after) => (await comparing(before, after, contentsOf)).releaseNotes;
const inFiles = (files, old = {}) => notesOf(npmPackage('demo', '1.0.0', old), npmPackage('demo', '2.0.0', files));
const textOf = ({ blocks }) => blocks.map(({ spans }) => spans.map(({ text }) => text).join('')).join(' | ');
const listed = ({ notes }) => notes.map((note) => `${note.version} ${textOf(note)}`);
const log = (entry) =>
  ['3.0.0', '2.0.0', '1.1.0', '1.0.0'].map((version, index) => entry(version, `note ${index}`)).join('\n');

test.each([
  ['CHANGELOG.md', (version, note) => `## [${version}] - 2024-01-02\n\n### Fixed\n\n- ${note}\n`],
  [
    'CHANGELOG.md',
    (version, note) => `# [${version}](https://example.com/v0.1.0...v9.9.9) (2024-01-02)\n\n* ${note}\n`,
  ],
  ['History.md', (version, note) => `${version} / 2024-01-02\n==========\n\n  * ${note}\n`],
  ['CHANGES.rst', (version, note) => `Version ${version}\n-------------\n\nReleased 2024-01-02\n\n-   ${note}\n`],
  [
    'docs/changelog.rst',
    (version, note) =>
      `.. changelog::\n    :version: ${version}\n\n    .. change::\n        :tags: bug\n\n        ${note}\n`,
  ],
  ['History.rdoc', (version, note) => `=== ${version} / 2024-01-02\n\n* ${note}\n`],
  ['NEWS', (version, note) => `demo ${version} (2 Jan 2024)\n  - ${note}\n`],
  ['README.md', (version, note) => `### v${version}\n\n- ${note}\n`],
  ['CHANGELOG.md', (version, note) => `\ufeff## ${version}\r\n\r\n- ${note}\r\n`.slice(version === '3.0.0' ? 0 : 1)],
])('only the range of versions is taken from %s (%#)', async (path, entry) => {
  expect(listed(await inFiles({ [path]: log(entry) }))).toEqual(['2.0.0 note 1', '1.1.0 note 2']);
});

const PLAIN = log((version, note) => `## ${version}\n- ${note}\n`);

test('a changelog that was renamed does not run back past the old version', async () => {
  expect(listed(await inFiles({ 'CHANGELOG.md': PLAIN }, { 'changelog.txt': 'other' }))).toHaveLength(2);
});

test("a wheel's description, and a file for each release, are read too", async () => {
  const described = wheel('demo', '2.0', {}, { headers: `Description-Content-Type: text/markdown\n\n${PLAIN}` });
  expect(listed(await notesOf(wheel('demo', '1.1'), described))).toEqual(['2.0.0 note 1']);
  const files = { 'docs/releases/1.0.0.txt': 'Old\n===\n\nold', 'docs/releases/1.5.txt': 'New\n===\n\nnew' };
  expect(listed(await inFiles(files))).toEqual(['1.5 new']);
});

test("another package's changelog is not taken, and a downgrade says what it takes back", async () => {
  expect(await inFiles({ 'vendor/other/CHANGELOG.md': PLAIN })).toBeNull();
  const notes = await notesOf(npmPackage('demo', '2.0.0', { 'CHANGELOG.md': PLAIN }), npmPackage('demo', '1.1.0'));
  expect([notes.undone, notes.notes[0].side, listed(notes)]).toEqual([true, 'old', ['2.0.0 note 1']]);
});

test('security comes first, then breaking, by headings and by words', async () => {
  const text =
    '## 2.0.0\n- A non-breaking change to `security`\n- feat!: new names\n### Removed\n- `del`\n## 1.1.0\n- Fix CVE-2024-1234\n';
  const groups = noteGroups(await inFiles({ 'CHANGELOG.md': text }));
  expect(groups.map(({ title, notes }) => [title, notes.map(({ line }) => line)])).toEqual([
    ['Security', [7]],
    ['Breaking', [3, 5]],
    ['2.0.0', [2]],
  ]);
});

test('links, images and tags leave only their words', async () => {
  const text = '## 2.0.0\n- **Fix** [it](https://example.com) ![x](https://example.com/x.png)<img src=x>in `<b>`\n';
  expect((await inFiles({ 'CHANGELOG.md': text })).notes[0].blocks[0].spans).toEqual([
    { text: 'Fix it in ' },
    { text: '<b>', code: true },
  ]);
});

test('the notes past the limit are counted, and a security note is never among them', async () => {
  const { notes, omitted } = await inFiles({ 'CHANGELOG.md': `## 2.0.0\n${'- a\n'.repeat(600)}- Fix XSS\n` });
  expect([notes.length, omitted, notes[0].kind]).toEqual([500, 101, 'security']);
});

test('a changelog of endless releases is refused, and the other parts stand', async () => {
  const files = { 'CHANGELOG.md': '## 1.5.0\n'.repeat(20_001), 'a.bin': '\0' };
  const { degraded, binaries } = await comparing(
    npmPackage('demo', '1.0.0'),
    npmPackage('demo', '2.0.0', files),
    contentsOf,
  );
  expect([degraded[0].reason, binaries.length]).toEqual([expect.stringContaining('more than 20,000 releases'), 1]);
});
