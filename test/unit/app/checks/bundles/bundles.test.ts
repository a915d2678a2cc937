import { expect, test } from 'vitest';
import { bundledLibraries, libraryAt, vendoredRegions } from '../../../../../app/checks/bundles';
import { bundleRemarks } from '../../../../../app/model/bundles';
import { comparing } from '../../../../fixtures/engine';
import { folderOf } from '../../../../fixtures/scratch';

const pnpm = (name, version) =>
  `../node_modules/.pnpm/${name.replace('/', '+')}@${version}/node_modules/${name}/index.js`;
const region = (path) => `//#region ${path}\ncode();\n//#endregion\n`;
const librariesOf = (before, after) =>
  comparing(folderOf(before), folderOf(after), ({ pairs, unchanged }) => bundledLibraries(pairs, unchanged));
const changes = (libraries) =>
  libraries.filter(({ changed }) => changed).map((each) => [each.name, each.old, each.new]);

test.each([
  [pnpm('@a/b', '1.2.3-beta.4_peer@9.9.9'), '@a/b', '1.2.3-beta.4'],
  ['.yarn/cache/@a-b-npm-1.2.3-0123456789-abcdef0123.zip/node_modules/@a/b/x.js', '@a/b', '1.2.3'],
  ['webpack://demo/./node_modules/a/node_modules/b/x.js', 'b', null],
  ['..\\node_modules\\a\\x.js', 'a', null],
])('%s lies in %s %s', (path, name, version) => expect(libraryAt(path)).toEqual({ name, version }));

test('upgrades are told from region comments and from source maps, inline or not', async () => {
  const map = (name, version) =>
    JSON.stringify({ version: 3, sources: ['src/own.js', pnpm(name, version)], mappings: '' });
  const side = (version) => ({
    'a.js': region(pnpm('a', version)) + region(pnpm('same', '1.0.0')),
    'b.js.map': map('b', version),
    'c.js': `c()\n//# sourceMappingURL=data:application/json;base64,${btoa(map('c', version))}\n`,
  });
  expect(changes(await librariesOf(side('1.0.0'), side('1.1.0')))).toEqual(
    [...'abc'].map((name) => [name, ['1.0.0'], ['1.1.0']]),
  );
});

test('a library that left one bundle but stays in another is not removed, and one without a version is named', async () => {
  const kept = { 'kept.js': region(pnpm('a', '1.0.0')) + region('node_modules/bare/x.js') };
  const libraries = await librariesOf(
    { ...kept, 'a.js': region(pnpm('a', '1.0.0')) + region(pnpm('gone', '1.0.0')) },
    { ...kept, 'a.js': '' },
  );
  expect(changes(libraries)).toEqual([['gone', ['1.0.0'], null]]);
  expect(bundleRemarks(libraries)).toEqual([expect.stringContaining('would not show here: bare.')]);
});

test.each([
  [
    'Rolldown',
    `own\n//#region node_modules/a/x.js\n//#region inner\n//#endregion\n//#endregion\n${region('src/b.ts')}`,
    5,
  ],
  ['esbuild', 'own\n// node_modules/a/x.js\ncode\n\n// src/b.ts\nown\n', 4],
  ['webpack', 'own\n/***/ "./node_modules/a/x.js":\ncode\n/***/ }),\n/***/ "./src/b.js":\nown\n', 3],
])("another package's lines in a bundle by %s", async (_, text, end) => {
  const regions = await comparing(folderOf({ 'a.js': '' }), folderOf({ 'a.js': text }), ({ pairs }) =>
    vendoredRegions(pairs[0].new),
  );
  expect(regions).toEqual([{ name: 'a', version: null, start: 1, end }]);
});
