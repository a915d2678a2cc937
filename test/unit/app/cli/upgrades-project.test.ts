import { afterAll, expect, test } from 'vitest';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { branchOf, packageLock, upgradeScene } from '../../../fixtures/upgrades';

afterAll(stopServers);

const { registry, locked, before, after } = await upgradeScene();
const env = { ...registry.env, TARE_HOME: scratchFolder() };
const pairOf = (...texts) => texts.map((text) => saved('package-lock.json', text));
const using = (name) => `import * as typed from 'typed';\ntyped.${name}();\n`;
const usesByName = ({ stdout }) =>
  Object.fromEntries(
    JSON.parse(stdout).upgrades.map(({ name, project }) => [
      name,
      project && project.uses.map(({ path, effect }) => `${path} ${effect}`),
    ]),
  );

test('a broken use raises its row, is shown in every format, and fails the gate', async () => {
  const run = (name, ...more) =>
    tare(
      [
        'upgrades',
        ...pairOf(before, after),
        '--project',
        folderOf({ 'a.ts': using(name) }),
        '--fail-on',
        'breaking',
        ...more,
      ],
      { env },
    );
  const [json, text, markdown, spared] = await Promise.all([
    run('b', '--json'),
    run('b'),
    run('b', '--markdown'),
    run('a'),
  ]);
  expect(Object.entries(usesByName(json))).toEqual([
    ['hooked', []],
    ['typed', ['a.ts breaks']],
    ['plain', []],
    ['fresh', null],
    ['gone', null],
  ]);
  expect(text.stdout).toContain('    breaks: The function b is gone (TS2339)\n      at a.ts:2\n');
  expect(markdown.stdout).toMatch(/Needs a decision[^]*`typed 1.0.0 → 2.0.0`\s+- Your 1 use breaks[^#]*`a.ts:2`/);
  expect(text.stderr).toContain('typed 1.0.0 → 2.0.0: breaks: a.ts:2: The function b is gone');
  expect([json, text, markdown, spared].map(({ code }) => code)).toEqual([1, 1, 1, 0]);
});

test('without a project, the gate fails on a break that the version does not announce', async () => {
  registry.publish(npmPackage('typed', '1.1.0', { 'index.d.ts': 'export function a(): void;\n' }), 'typed', '1.1.0');
  const to = (version) =>
    tare(
      [
        'upgrades',
        ...pairOf(packageLock([locked('typed', '1.0.0')]), packageLock([['typed', version]])),
        '--fail-on',
        'breaking',
      ],
      { env },
    );
  const [minor, major] = await Promise.all([to('1.1.0'), to('2.0.0')]);
  expect([minor.code, major.code]).toEqual([1, 0]);
  expect(minor.stderr).toContain('breaking in a minor release: 1 change');
});

test('a use counts for the lockfile that serves it, and for the copy that the project declares', async () => {
  const sources = { 'web/src/a.mjs': using('b'), 'api/a.mjs': using('b'), 'api/package-lock.json': before };
  const run = (more) =>
    tare(['upgrades', '--base', 'main', '--json'], {
      env,
      cwd: branchOf({ ...sources, ...more, 'web/package-lock.json': before }, { 'web/package-lock.json': after }),
    });
  const [own, other] = await Promise.all([run({}), run({ 'web/package.json': '{"dependencies":{"typed":"3"}}' })]);
  expect([usesByName(own).typed, usesByName(other).typed]).toEqual([['web/src/a.mjs breaks'], []]);
});
