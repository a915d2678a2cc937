import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { goChecker } from '../../../../app/checkers/go';
import { within } from '../../../../app/platform/system/surroundings';
import { zip } from '../../../fixtures/archives';
import { askChecker, expectedIn } from '../../../fixtures/checker-task';
import { needs } from '../../../fixtures/oracles';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';

const moduleOf = (name, files, rest = '') =>
  saved(
    'module.zip',
    zip({ 'go.mod': `module code.example/${name}\n${rest}`, ...files }, `code.example/${name}@v1.0.0/`),
  );

const archives = {
  'code.example/demo': [
    moduleOf('demo', {
      'old/old.go': 'package ancient\nvar X = 1\n',
      'demo.go': `package demo
func Gone() {}
func Load(path string) string { return "" }
func Save(path string) {}
func Aged() {}
func Use(p Plugin) {}
type Plugin interface{ Run() }
type Options struct{ Size, Depth int }
`,
    }),
    moduleOf(
      'demo',
      {
        'demo.go': `package demo
func Load(path string) (string, error) { return "", nil }
func Save(path string, mode int) {}
// Deprecated: use another.
func Aged() {}
func Use(p Plugin) {}
type Plugin interface{ Run(); Stop() }
type Options struct{ Size string }
`,
      },
      'toolchain go1.99.0\n',
    ),
  ],
  'code.example/other': ['int', 'string'].map((type) =>
    moduleOf('other', { 'other.go': `package other\nfunc Count() (n ${type}) { return }\n` }),
  ),
  'code.example/stays': moduleOf('stays', {
    'stays.go': 'package stays\nimport "code.example/demo"\nfunc Run() { demo.Gone() }\n',
  }),
  'code.example/offline': [moduleOf('offline', { 'offline.go': 'package offline\n' }), 'unfetchable'],
  'code.example/unused': moduleOf('unused', { 'unused.go': 'package unused\n' }),
};

it('gives each new error under its upgrade, and obeys no toolchain line and no replace that leads outside', async (context) => {
  needs(context, 'go');
  const mark = join(scratchFolder(), 'ran');
  const planted = { content: `#!/bin/sh\n: > '${mark}'\n`, executable: true };
  const outside = folderOf({ 'go.mod': 'module code.example/outside\n', 'a.go': 'package outside\n' });
  const files = {
    'go.mod': `module code.example/app\ngo 1.21\ntoolchain go1.99.0
replace code.example/outside => ${outside}\nreplace code.example/above => ../..\nreplace code.example/near => ./near\n`,
    'near/go.mod': 'module code.example/near\n',
    'near/near.go': 'package near\nimport "code.example/demo"\nvar Options demo.Options\n',
    'main.go': `package main
import (
	"code.example/demo"
	"code.example/near"
	"code.example/other"
	"code.example/stays" // => breaks code.example/demo: demo.Gone is gone, so code.example/stays no longer compiles
)
type secret struct{}
func (secret) Run() {}
func main() {
	stays.Run()
	demo.Gone() // => breaks code.example/demo: demo.Gone is gone
	text := demo.Load("a") // => breaks code.example/demo: demo.Load returns another number of values
	demo.Save("a") // => breaks code.example/demo: demo.Save takes more arguments
	demo.Aged() // => deprecated code.example/demo: demo.Aged is deprecated
	demo.Use(secret{}) // => breaks code.example/demo: The interface demo.Plugin asks for other methods
	_ = demo.Options{Depth: 1} // => breaks code.example/demo: demo.Options.Depth is gone
	near.Options.Size = 1 // => breaks code.example/demo: The type of demo.Options.Size changed
	count := other.Count()
	var total int = count // => breaks code.example/other: The types no longer fit
	println(text, total, neverThere)
}
`,
    'main_test.go':
      'package main_test\nimport "code.example/demo"\nvar _ = demo.Gone // => breaks code.example/demo: demo.Gone is gone\n',
    'a_windows.go':
      '\ufeffpackage main\r\nimport "code.example/demo"\r\nvar _ = demo.Gone // => breaks code.example/demo: demo.Gone is gone\r\n',
    'tagged.go':
      '//go:build slow\n\npackage main\nimport "code.example/demo"\n//line /etc/other.go:9\nvar _ = demo.Gone // => breaks code.example/demo: demo.Gone is gone\n',
    'b_plan9.go': 'package main\nimport "code.example/demo"\nvar _ = demo.Gone\n',
    ...Object.fromEntries(
      ['a', 'b'].map((name) => [
        `lost/${name}.go`,
        'package lost\nimport "code.example/demo/old" // => breaks code.example/demo: The package code.example/demo/old is gone\nvar _ = ancient.X\n',
      ]),
    ),
    'blind/a.go':
      'package blind\nimport (\n_ "code.example/offline"\n_ "code.example/outside"\n_ "code.example/above"\n)\n',
    'broken/a.go': 'package broken\nimport _ "code.example/other"\nfunc (\n',
  };
  const PATH = [folderOf({ 'go1.99.0': planted, gcc: planted }), process.env.PATH].join(delimiter);
  const env = { ...process.env, PATH, GOTOOLCHAIN: 'go1.99.0+path' };
  const answer = await within({ env, cwd: '.' }, () => askChecker(goChecker, files, archives));
  expect(answer.said).toEqual(expectedIn(files));
  expect(answer.errors.find(({ symbol }) => symbol === 'demo.Save')).toMatchObject({
    code: 'WrongArgCount',
    declared: { old: { path: 'demo.go', line: 4 }, new: { path: 'demo.go', line: 3 } },
  });
  expect(answer.gaps.toSorted()).toEqual([
    [
      'blind/a.go',
      'no package was found for its import of code.example/offline, code.example/outside and code.example/above',
      ['code.example/offline'],
    ],
    ['broken/a.go', 'it does not parse', ['code.example/other']],
  ]);
  expect(answer.notes).toEqual(['Build constraints kept go from checking 1 file: b_plan9.go.']);
  expect(answer.covered['code.example/demo']).toEqual([
    'a_windows.go',
    'lost/a.go',
    'lost/b.go',
    'main.go',
    'main_test.go',
    'tagged.go',
  ]);
  expect(answer.opened).not.toContain('code.example/unused');
  expect([existsSync(mark), answer.isUntouched]).toEqual([false, true]);
}, 180_000);

it('says so where go is missing, and takes none from a relative folder of PATH', async () => {
  const answer = await within({ env: { PATH: `.${delimiter}bin` }, cwd: '.' }, () => askChecker(goChecker, {}, {}));
  expect(answer).toBe('go is not installed');
});
