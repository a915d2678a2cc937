import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { versionsText } from '../../../../app/model/upgrades';
import { distinctLabels } from '../../../../app/installs/lockfile-names';
import { planProject } from '../../../../app/installs/project';
import { branchOf, colleagueOf, commitAll, gitIn, packageLock, writeInto } from '../../../fixtures/upgrades';

const listed = ({ rows }) =>
  rows.map(({ upgrade }) =>
    [upgrade.name, versionsText(upgrade), ...upgrade.findings.map(({ level, rule }) => `${level} ${rule}`)].join(' '),
  );

test("main's later upgrades are not the branch's", async () => {
  const folder = branchOf({ 'requirements.txt': 'a==1\nb==1\n' }, { 'requirements.txt': 'a==2\nb==1\n' });
  const { project } = await planProject(folder, 'main');
  gitIn(folder, 'checkout', 'main');
  writeInto(folder, { 'requirements.txt': 'a==1\nb==2\nc==1\n' });
  gitIn(commitAll(folder), 'checkout', 'work');
  const plan = await planProject(folder, 'main');
  expect([listed(plan), plan.project]).toEqual([['a 1 → 2'], project]);
  await expect(planProject(colleagueOf(folder, '--depth=1'), 'origin/main')).rejects.toThrow(
    /shallow.*git fetch --unshallow/,
  );
});

test('lockfiles are found on both sides, by content too, and one upgrade is one row', async () => {
  const folder = branchOf(
    {
      'requirements/base.txt': 'a==1\n',
      'requirements/dev.txt': '-r base.txt\n',
      'gone/pins.txt': 'g==1\n',
      'notes.txt': 'Some words.\n',
    },
    { 'requirements/base.txt': 'a==2\n', 'web/deps.json': packageLock([['w', '1.0.0']]), 'composer.lock': '{}' },
  );
  gitIn(folder, 'rm', 'gone/pins.txt');
  const plan = await planProject(folder, 'main');
  expect(listed(plan)).toEqual(['g removed 1', 'a 1 → 2', 'w added 1.0.0']);
  expect(plan.rows[1].upgrade.lockfiles).toEqual(['requirements/base.txt', 'requirements/dev.txt']);
  expect(plan.lockfiles).toEqual(['gone/pins.txt', 'requirements/base.txt', 'requirements/dev.txt', 'web/deps.json']);
  expect(plan.problems).toEqual(['composer.lock: Tare does not read this kind of lockfile']);
});

test('a new name is held against the old ones, and a new production dependency against the imports', async () => {
  vi.stubEnv('npm_config_registry', 'http://127.0.0.1:9/');
  const lock = (dependencies, devDependencies = []) => {
    const ranges = (names) => Object.fromEntries(names.map((name) => [name, '1']));
    const packages = [...dependencies, ...devDependencies].map((name) => [
      `node_modules/${name}`,
      { version: '1.0.0', dev: devDependencies.includes(name) },
    ]);
    const root = { dependencies: ranges(dependencies), devDependencies: ranges(devDependencies) };
    return {
      'package.json': JSON.stringify(root),
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: { '': root, ...Object.fromEntries(packages) },
      }),
    };
  };
  const known = ['postbox', '@team/parse', 'sqlite2'];
  const folder = branchOf(lock(known), {
    ...lock([...known, 'post-box', 'psotbox', '@team/parser', 'sqlite3'], ['linter']),
    'app.js': "require('psotbox');\nimport '@team/parser/x';\nimport('sqlite3');\n",
  });
  expect(listed(await planProject(folder, 'main'))).toEqual([
    '@team/parser added 1.0.0',
    'linter added 1.0.0',
    'post-box added 1.0.0 high lookalike-name medium never-imported',
    'psotbox added 1.0.0 high lookalike-name',
    'sqlite3 added 1.0.0',
  ]);
  vi.unstubAllEnvs();
});

test('two files of one name are told apart', () => {
  expect(distinctLabels({ old: join('/x/a/web', 'uv.lock'), new: join('/x/b/web', 'uv.lock') })).toEqual({
    old: 'a/web/uv.lock',
    new: 'b/web/uv.lock',
  });
});
