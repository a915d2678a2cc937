import { expect, test, vi } from 'vitest';
import { readFacts } from '../../../../app/facts/read-facts';
import { sha256Of } from '../../../../app/core/archive/entry';
import { readOnThread } from '../../../../app/facts/readers';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { comparing, report } from '../../../fixtures/engine';
import { folderOf } from '../../../fixtures/scratch';

vi.mock('../../../../app/facts/readers', { spy: true });

test('no content is read twice in one analysis', async () => {
  const side = (version, body) =>
    npmPackage('p', version, {
      'index.js': `${body}\nmodule.exports = { ...require('./shared'), own() {} };\n`,
      'copy.js': `${body}\nmodule.exports = { ...require('./shared'), own() {} };\n`,
      'shared.js': 'exports.shared = 1;\n',
    });
  const { findings, api, totals } = await report(
    side('1.0.0', '// old\nexports.gone = 1;'),
    side('1.0.1', '// new\nfetch("https://a.test/x");'),
  );
  // Each part needed the files.
  expect(findings.map(({ rule }) => rule)).toContain('uses-network');
  expect(api.map(({ symbol }) => symbol)).toEqual(['p.gone', 'p/copy.gone']);
  expect(totals.toRead).toBe(4);
  const contents = readOnThread.mock.calls.map(([entry]) => sha256Of(entry));
  expect(contents).toHaveLength(3);
  expect(new Set(contents).size).toBe(3);
});

const EXEC = "require('child_process').exec('id');\n";

test.each([
  ['padded past the size limit', 'a.js', `${EXEC}${`// ${'x'.repeat(1000)}\n`.repeat(34_000)}`, /larger than 32/],
  ['nested past the stack', 'a.ts', `${EXEC}x = ${'['.repeat(100_000)}${']'.repeat(100_000)};`, /nested too deeply/],
  ['in an encoding that hides code', 'a.py', '# coding: utf-7\n# +AAo-import os\nos.system("id")\n', /utf-7/],
])('code that is %s fails the gate', async (_, path, text, reason) => {
  const sides = [npmPackage('p', '1.0.0'), npmPackage('p', '1.0.1', { [path]: text })];
  const { code, stderr } = await tare(['diff', ...sides, '--fail-on', 'high']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/could not be scanned/);
  expect(stderr).toMatch(reason);
});

test('past the budget for changed Go, the largest files are only scanned and the others are read', async () => {
  const padding = `// ${'x'.repeat(196)}\n`.repeat(105_000);
  const side = (name, body) =>
    folderOf({
      'go.mod': 'module x.example/m\n',
      'huge/a.go': `package huge\n\nimport "os/exec"\n\nfunc ${name}() { ${body} }\n${padding}`,
      'huge/b.go': `package huge\n\nvar b = 1${' '.repeat(200)}// ${name} WriteFile()\n${`// ${name}\n`.repeat(600)}${padding}`,
      'small/a.go': `package small\n\nfunc ${name}() {}\n${padding.slice(0, 2000)}`,
    });
  const { findings, degraded, api } = await report(side('Old', ''), side('New', 'exec.Command("id")'));
  expect(findings).toMatchObject([{ rule: 'spawns-process', path: 'huge/a.go', line: 5 }]);
  expect(degraded.map(({ stage }) => stage).sort()).toEqual(['api', 'api', 'fold', 'fold']);
  expect(degraded.filter(({ reason }) => reason.startsWith('Nothing in it'))).toMatchObject([{ path: 'huge/b.go' }]);
  for (const each of degraded)
    expect(each).toMatchObject({ path: expect.stringMatching(/^huge/), reason: expect.stringMatching(/40 MB/) });
  expect(api.map(({ change, symbol }) => `${change} ${symbol}`)).toEqual([
    'removed x.example/m/small.Old',
    'added x.example/m/small.New',
  ]);
}, 60_000);

test('code that its own language refuses is named, and fails no gate', async () => {
  const { findings, degraded } = await report(
    npmPackage('p', '1.0.0'),
    npmPackage('p', '1.0.1', { 'a.js': `${EXEC}{{ name }} <%` }),
  );
  expect(findings).toEqual([]);
  expect(degraded).toContainEqual({
    path: 'a.js',
    stage: 'findings',
    reason: 'It does not parse, so its code was not scanned.',
  });
});

test.each([
  ['// exec.Command("id") is in "os/exec"\n', 0],
  ['import "os/exec"\nvar a, b, c = "/*", \'`\', exec.Command("id") // */ `\n', 1],
])('past the budget, the scan tells comments from code: %s', async (code, calls) => {
  const sides = [folderOf({}), folderOf({ 'a.go': `package a\n${code}` })];
  const facts = await comparing(...sides, ({ pairs }) => readFacts(pairs[0].new, 'go+scan'));
  expect(facts.calls).toHaveLength(calls);
});
