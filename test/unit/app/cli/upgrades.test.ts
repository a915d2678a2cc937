import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { npmPackage, wheel } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';
import { startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';
import { branchOf, packageLock, upgradeScene, writeInto } from '../../../fixtures/upgrades';

afterAll(stopServers);

const [LOCK, REVIEWS] = ['package-lock.json', 'tare-reviews.toml'];
const { registry, locked, before, after } = await upgradeScene();
const env = { ...registry.env, TARE_HOME: scratchFolder() };
const runIn =
  (cwd, own = env) =>
  (...options) =>
    tare(['upgrades', '--base', 'main', ...options], { env: own, cwd });
const approving = (...names) => names.flatMap((name) => ['--approve', name]);

test('decisions from a shell pass or fail the gate, and count only where they are asked for', async () => {
  const folder = branchOf({ [LOCK]: before }, { [LOCK]: after });
  const run = runIn(folder);
  expect(await run('--approve', 'absent')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nothing was recorded'),
  });
  const some = await run(
    ...approving('plain', 'hooked@1.0.1', 'typed'),
    '--note',
    'read it',
    '--fail-on',
    'unreviewed',
    '--markdown',
  );
  expect(some).toMatchObject({ code: 1, stderr: expect.stringContaining('fresh added 1.0.0: not reviewed') });
  expect(some.stdout).toMatch(
    /1 still to do\.\s+#+ Nothing stands out[^#]*`fresh`[^#]*#+ Decided \(3\)\s+- \*\*approved by ada, added by this branch/,
  );

  const all = await run(...approving('fresh'), '--fail-on', 'high,unreviewed', '--json');
  expect(all.code).toBe(0);
  expect(JSON.parse(all.stdout).upgrades[0]).toMatchObject({
    name: 'hooked',
    findings: [{ level: 'high', accepted: true }],
    review: { decision: 'approved', reviewer: 'ada <ada@example.invalid>', note: 'read it' },
    published: '2024-03-05T12:00:00Z',
  });
  expect((await run('--fail-on', 'high')).code).toBe(1);

  expect((await run('--reject', 'plain')).code).toBe(0);
  expect(await run('--reviews', REVIEWS)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('rejected by ada'),
  });
  writeInto(folder, { [REVIEWS]: 'version = 1\nreviews = [\n  7,\n]\n' });
  expect(await run('--fail-on', 'unreviewed')).toMatchObject({ code: 2, stderr: expect.stringContaining('line 3') });
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining('line 3') });
});

test("a branch cannot lift the base's rejection by deleting it", async () => {
  const lock = (version) => ({ [LOCK]: packageLock([locked('plain', version)]) });
  const first = branchOf(lock('1.0.0'), lock('1.1.0'));
  await runIn(first)('--reject', 'plain');
  const rejection = { [REVIEWS]: readFileSync(join(first, REVIEWS), 'utf8') };
  const second = branchOf({ ...lock('1.0.0'), ...rejection }, { ...lock('1.1.0'), [REVIEWS]: '' });
  expect(await runIn(second)('--reviews', REVIEWS)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('rejected by ada'),
  });
});

test('an accepted finding trips no gate until its code changes', async () => {
  const publish = (version, code) => {
    registry.publish(
      npmPackage('builder', version, { 'a.js': code }, { scripts: { postinstall: 'node a.js' } }),
      'builder',
      version,
    );
    return { [LOCK]: packageLock([['builder', version]]) };
  };
  const folder = branchOf({ [LOCK]: packageLock([]) }, publish('1.0.0', 'one();\n'));
  const gate = async (...options) => (await runIn(folder)('--reviews', REVIEWS, '--fail-on', 'high', ...options)).code;
  expect(await gate('--approve', 'builder')).toBe(0);
  writeInto(folder, publish('1.0.1', 'one();\n'));
  expect(await gate()).toBe(0);
  writeInto(folder, publish('1.0.2', 'two();\n'));
  expect(await gate()).toBe(1);
});

test("the exemption of development is the base's, and covers no high finding", async () => {
  const lock = (...ids) => ({ [LOCK]: packageLock(ids.map((id) => locked(...id.split(' '), { dev: true }))) });
  const rule = { [REVIEWS]: 'version = 1\nexempt-development = true\n' };
  const [from, to] = [lock('typed 1.0.0', 'hooked 1.0.0'), lock('typed 2.0.0', 'hooked 1.0.1')];
  const unreviewed = async (folder) =>
    (await runIn(folder)('--fail-on', 'unreviewed')).stderr.match(/\b\w+(?= 1.0.0 .*not reviewed)/g);
  expect(await unreviewed(branchOf({ ...from, ...rule }, to))).toEqual(['hooked']);
  expect(await unreviewed(branchOf(from, { ...to, ...rule }))).toEqual(['hooked', 'typed']);
});

test("a registry that only the branch's .npmrc names gets no request, and is a high finding", async () => {
  const other = await startRegistry();
  const npmrc = (origin) => `registry=${origin}/npm/\n${origin.slice(5)}/npm/:_authToken=\${TOKEN}\n`;
  const folder = branchOf(
    { 'package.json': '{}', '.npmrc': npmrc(registry.origin), [LOCK]: packageLock([['plain', '1.0.0']]) },
    {
      '.npmrc': npmrc(other.origin),
      [LOCK]: packageLock([
        ['plain', '1.1.0'],
        ['fresh', '1.0.0'],
      ]),
    },
  );
  const { stdout } = await runIn(folder, {
    npm_config_registry: undefined,
    TOKEN: 'secret',
    TARE_HOME: scratchFolder(),
  })('--json');
  const findings = [{ rule: 'new-source', level: 'high' }];
  expect(Object.fromEntries(JSON.parse(stdout).upgrades.map((row) => [row.name, row]))).toMatchObject({
    [other.origin]: { findings },
    plain: { findings, totals: { files: 2 } },
    fresh: { findings, error: expect.stringContaining('not a configured registry') },
  });
  expect([other.requests, registry.requests.at(-1).authorization]).toEqual([[], 'Bearer secret']);
});

test('a deprecated version is a finding, and a project without a lockfile says so', async () => {
  registry.publish(npmPackage('dated', '1.0.0'), 'dated', '1.0.0', { manifest: { deprecated: 'use another' } });
  const folder = branchOf({ README: '' }, { README: 'a' });
  expect((await runIn(folder)()).stdout).toContain('No lockfile was found.');
  writeInto(folder, { [LOCK]: packageLock([['dated', '1.0.0']]) });
  expect((await runIn(folder)()).stdout).toMatch(/years? old.*\n {4}medium: This version is deprecated: use another\n/);
});

test('a yanked version is a finding, and the comment names the checks that were not made', async () => {
  registry.publish(wheel('pulled', '1.0', {}), 'pulled', '1.0');
  registry.publish(wheel('pulled', '1.1', {}), 'pulled', '1.1', { yanked: 'broken' });
  const { stdout } = await tare(['upgrades', saved('old', 'pulled==1.0'), saved('new', 'pulled==1.1'), '--markdown'], {
    env,
  });
  expect(stdout).toContain('- medium: This version was yanked: broken');
  expect(stdout).toMatch(/Notes and gaps[^]*- not checked: .* `pulled`/);
});

test('beside two lockfiles, a project outside git is searched for imports, apart from what is installed', async () => {
  const lock = packageLock([locked('fresh', '1.0.0'), locked('plain', '1.0.0')]).replace('"*"', '"*", "fresh": "*"');
  const project = folderOf({ 'a.js': "require('plain');", 'node_modules/b/b.js': "require('fresh');" });
  const { stdout } = await tare(['upgrades', saved('old', ''), saved('new', lock), '--project', project, '--json'], {
    env,
  });
  expect(JSON.parse(stdout).upgrades).toMatchObject([
    { name: 'fresh', findings: [{ rule: 'never-imported' }] },
    { name: 'plain', findings: [] },
  ]);
});

test('a kill in the middle of a write loses nothing', async () => {
  const folder = branchOf({ [LOCK]: before }, { [LOCK]: after });
  await runIn(folder)('--approve', 'plain');

  const kept = readFileSync(join(folder, REVIEWS), 'utf8');
  const hook = `const fs = require('fs'), { writeSync } = fs;
    fs.writeSync = (fd, data, ...rest) => {
      if (!String(data).includes('reviews = [')) return writeSync(fd, data, ...rest);
      writeSync(fd, String(data).slice(0, 200));
      process.kill(process.pid, 'SIGKILL');
    };`;
  const killed = await runIn(folder, { ...env, NODE_OPTIONS: `--require ${saved('kill.cjs', hook)}` })(
    '--approve',
    'typed',
  );
  expect([killed.code, readFileSync(join(folder, REVIEWS), 'utf8')]).toEqual([null, kept]);
  expect((await runIn(folder)('--approve', 'typed')).stdout).toContain('2 approved');
});

test('a row names the files that only its new version loads', async () => {
  const files = { 'index.js': 'one();\n', 'old/a.js': 'two();\n' };
  registry.publish(npmPackage('switching', '1.0.0', files), 'switching', '1.0.0');
  registry.publish(npmPackage('switching', '1.0.1', files, { main: 'old/a.js' }), 'switching', '1.0.1');
  const lockOf = (version) => ({ [LOCK]: packageLock([['switching', version]]) });
  const { stdout } = await runIn(branchOf(lockOf('1.0.0'), lockOf('1.0.1')))('--json');
  expect(JSON.parse(stdout).upgrades).toMatchObject([{ newlyLoaded: [{ path: 'old/a.js', lines: 1 }] }]);
});
