import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { impactSentence } from '../../../../../app/model/project';
import { ProjectFolder } from '../../../../../app/checks/impact/folder';
import { npmPackage } from '../../../../fixtures/archives';
import { gitIn } from '../../../../fixtures/upgrades';
import { impactOf } from '../../../../fixtures/projects';
import { folderOf } from '../../../../fixtures/scratch';

const USE = `require('p').gone();\n`;
const pair = () => [
  npmPackage('p', '1.0.0', { 'index.js': 'exports.gone = function () {};' }),
  npmPackage('p', '2.0.0', { 'index.js': 'exports.other = function () {};' }),
];
const pathsOf = ({ uses }) => uses.map(({ path }) => path).toSorted();

test('.gitignore leaves out what git leaves out', async () => {
  const sources = ['a.js', 'out/a.js', 'src/out/a.js', 'src/a.gen.js', 'src/kept.gen.js', 'src/deep/b.js', 'lib/b.js'];
  const files = {
    ...Object.fromEntries(sources.map((path) => [path, USE])),
    '.gitignore': '\ufeff/out\r\n*.gen.js\r\n',
    'src/.gitignore': '!kept.gen.js\nb.js\n',
  };
  const folder = folderOf(files);
  gitIn(folder, 'init');
  const listed = String(gitIn(folder, 'ls-files', '--others', '--exclude-standard', '*.js'))
    .trim()
    .split('\n');
  expect(listed).toHaveLength(4);
  expect(pathsOf(await impactOf(pair(), files))).toEqual(listed);
});

test('installed code is skipped, and a link out of the folder is named and not followed', async () => {
  const outside = folderOf({ 'a.js': USE });
  const impact = await impactOf(pair(), {
    'a.js': USE,
    'node_modules/q/a.js': USE,
    'env/pyvenv.cfg': '',
    'env/a.js': USE,
    shared: { symlink: outside },
    'b.js': { symlink: join(outside, 'a.js') },
    loop: { symlink: '.' },
  });
  expect(pathsOf(impact)).toEqual(['a.js']);
  expect(impact.notes.at(-1)).toBe('Links that lead out of the folder were not followed: b.js, shared.');
});

test('a file that may hold a use and does not parse is named', async () => {
  const impact = await impactOf(pair(), {
    'broken.js': `${USE}function (`,
    'unrelated.js': 'function (',
    'page.vue': `<script>${USE}</script>`,
  });
  expect(impact.unread.map(({ path }) => path)).toContain('broken.js');
  expect(impact.unread.map(({ path }) => path)).not.toContain('unrelated.js');
  expect([...pathsOf(impact), ...impact.unread.map(({ path }) => path)]).toContain('page.vue');
  expect(impactSentence(impact)).toMatch(/of its files (was|were) not read/);
});

test('a missing folder, and a file in its place, are refused with the cause', () => {
  const folder = folderOf({ 'a.js': USE });
  expect(() => new ProjectFolder(join(folder, 'missing'))).toThrow(/missing cannot be read: .*no such/i);
  expect(() => new ProjectFolder(join(folder, 'a.js'))).toThrow('it is a file, not a folder');
});

test('a file that cannot be read is kept with its cause', () => {
  const folder = folderOf({ 'a.js': USE });
  const project = new ProjectFolder(folder);
  rmSync(join(folder, 'a.js'));
  expect(project.text('a.js')).toBeNull();
  expect(project.unread.get('a.js')).toMatch(/no such/i);
});
