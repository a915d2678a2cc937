import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { PUBLIC_REGISTRY } from '../../../../../app/ecosystems/npm/npmrc';
import { impactSentence } from '../../../../../app/model/project';
import { versionsText } from '../../../../../app/model/upgrades';
import { keptSideOf, purgeDeleted, updateEntry } from '../../../../../app/platform/store/history';
import { pinnedFiles } from '../../../../../app/platform/store/pins';
import { recordQueue, reopenQueue, saveRows } from '../../../../../app/platform/store/queues';
import { lastApprovedVersion } from '../../../../../app/platform/store/reviews';
import { planUpgrades } from '../../../../../app/installs/plan';
import { planProject } from '../../../../../app/installs/project';
import { runQueue } from '../../../../../app/jobs/queue/run';
import { startThreads } from '../../../../../app/jobs/queue/threads';
import { QueueVerdicts } from '../../../../../app/jobs/reviews/verdicts';
import { wheel } from '../../../../fixtures/archives';
import { tare } from '../../../../fixtures/cli';
import { LOCKFILES } from '../../../../fixtures/lockfiles';
import { serve, stopServers } from '../../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../../fixtures/scratch';
import { commitAll, gitIn, integrityOf, packageLock, upgradeScene } from '../../../../fixtures/upgrades';

afterAll(stopServers);

const input = (text) => ({ label: 'lock', bytes: Buffer.from(text), companion: () => null });
const listed = (rows) =>
  rows.map(({ upgrade }) =>
    [upgrade.name, versionsText(upgrade), ...upgrade.findings.map(({ level, rule }) => `${level} ${rule}`)].join(' '),
  );
const plan = async (before, after) => listed((await planUpgrades({ old: input(before), new: input(after) })).rows);
const at = (...versions) => packageLock(versions.map((version) => ['a', version]));
const from = (version, resolved, integrity = undefined) => packageLock([['a', version, { resolved, integrity }]]);
const tarball = (origin, version) => `${origin}/a/-/a-${version}.tgz`;
const hashed = (...digits) => `a==1.0 ${digits.map((digit) => `--hash=sha256:${digit.repeat(64)}`).join(' ')}\n`;

describe('the rows', () => {
  test.each([
    [['1.0.0', '2.0.0'], ['2.0.0', '1.0.0'], []],
    [
      ['1.0.0', '2.0.0', '3.0.0'],
      ['3.1.0', '2.0.0', '1.0.1'],
      ['a 1.0.0 → 1.0.1', 'a 3.0.0 → 3.1.0'],
    ],
    [['1.9.0', '2.5.0'], ['2.4.0'], ['a 2.5.0 → 2.4.0 (downgrade)', 'a removed 1.9.0']],
    [['1.0.0', '5.0.0'], ['4.0.0'], ['a 1.0.0 → 4.0.0', 'a removed 5.0.0']],
    [['1.0.0'], ['1.0.0', '2.0.0'], ['a added 2.0.0']],
  ])('pair %j with %j', async (before, after, rows) => {
    expect(await plan(at(...before), at(...after))).toEqual(rows);
  });

  test('tell a replaced hash from a file that was gained or lost', async () => {
    expect(await plan(hashed('a', 'b'), hashed('b', 'a'))).toEqual([]);
    expect(await plan(hashed('a', 'b'), hashed('a', 'c'))).toEqual(['a 1.0 changed high hash-changed']);
    expect(await plan(hashed('a'), hashed('a', 'b'))).toEqual(['a 1.0 changed low files-added']);
    expect(await plan(hashed('a', 'b'), hashed('a'))).toEqual(['a 1.0 changed low files-removed']);
    expect(await plan('A==1.0.0\n', hashed('a'))).toEqual([]);
    expect(await plan(from('1.0.0', undefined, 'sha1-AAAA'), from('1.0.0', undefined, integrityOf('x')))).toEqual([]);
  });

  test('show a second copy of a version that has other bytes', async () => {
    const copy = (text) => ['a', '1.0.0', { integrity: integrityOf(text) }];
    expect(await plan(packageLock([copy('x')]), packageLock([copy('x'), copy('y')]))).toEqual([
      'a 1.0.0 changed high hash-changed',
    ]);
  });

  test('take the public address for the mirror, and any other for a new source', async () => {
    vi.stubEnv('npm_config_registry', 'https://mirror.example/npm/');
    const usual = from('1.0.0', tarball(PUBLIC_REGISTRY.origin, '1.0.0'));
    expect(await plan(usual, from('1.0.0', tarball('https://mirror.example/npm', '1.0.0')))).toEqual([]);
    expect(await plan(usual, at('1.0.0'))).toEqual([]);
    expect(await plan(usual, from('1.0.0', tarball('https://other.example', '1.0.0')))).toEqual([
      'a 1.0.0 changed high source-changed',
    ]);
    expect(await plan(usual, from('1.1.0', 'git+https://code.example/t/a.git#abc'))).toEqual([
      'a 1.0.0 → 1.1.0 high source-changed',
    ]);
    vi.unstubAllEnvs();
  });

  test('come from two formats of one ecosystem, but not from two ecosystems', async () => {
    const [npm, pnpm, cargo] = ['package-lock.json 1', 'pnpm-lock.yaml 9', 'Cargo.lock'].map(
      (name) => LOCKFILES[name][0],
    );
    expect(await plan(at('1.0.0'), LOCKFILES['yarn.lock, Berry'][0])).toEqual(['lock changed low format-changed']);
    expect(await plan(npm, pnpm)).toContainEqual(expect.stringContaining('@s/a added 1.0.0'));
    await expect(plan(npm, cargo)).rejects.toThrow(/npm packages and lock locks .* one ecosystem/);
  });

  test.each(Object.entries(LOCKFILES))(
    'list all of a new %s, and nothing of an unchanged one',
    async (format, [text, packages]) => {
      const rows = (await plan('', text)).filter((row) => !row.startsWith('https:'));
      expect(rows).toHaveLength(packages.length - Number(format === 'Cargo.lock'));
      expect(await plan(text, text)).toEqual([]);
    },
  );
});

async function scene() {
  const [made, home] = [await upgradeScene(), scratchFolder()];
  const env = { ...made.registry.env, TARE_HOME: home };
  const run = (before, after, ...options) =>
    tare(['upgrades', saved('old', before), saved('new', after), ...options], { env, cwd: home });
  return { ...made, run, env };
}

describe('tare upgrades', () => {
  test('orders the queue, agrees with tare diff, and then works offline', async () => {
    const { registry, run, env, before, after } = await scene();
    const { code, stdout } = await run(before, after, '--json');
    const { schema, upgrades } = JSON.parse(stdout);
    expect([code, schema]).toEqual([0, 1]);
    expect(upgrades).toMatchObject([
      { ecosystem: 'npm', name: 'hooked', old: '1.0.0', new: '1.0.1', error: null, verified: { old: true, new: true } },
      { name: 'typed', breaking: 1, direct: false },
      { name: 'plain', direct: true },
      { name: 'fresh', old: null, new: '1.0.0' },
      { name: 'gone', new: null, totals: null, error: null },
    ]);
    expect(registry.requests.filter(({ path }) => /gone|still/.test(path))).toEqual([]);
    const report = JSON.parse((await tare(['diff', 'npm:hooked@1.0.0', '@1.0.1', '--json'], { env })).stdout);
    expect(upgrades[0]).toMatchObject({ totals: report.totals, findings: report.findings });

    await registry.stop();
    const offline = await run(before, after, '--offline', '--markdown', '--fail-on', 'high');
    expect(offline.code).toBe(1);
    expect(offline.stdout).toContain('5 packages change. 1 needs a decision.');
    expect(offline.stdout).toContain('#### `hooked 1.0.0 → 1.0.1`\n\n- **high**: The postinstall script');
  });

  test('fails only the rows that fail, asks no other host, and prints no credentials', async () => {
    const { registry, run, locked } = await scene();
    const other = await serve((_, response) => response.end());
    const secret = other.origin.replace('//', '//user:SECRET@');
    const { code, stdout, stderr } = await run(
      packageLock([locked('plain', '1.0.0'), locked('typed', '1.0.0'), locked('fresh', '1.0.0')]),
      packageLock([
        locked('plain', '1.1.0'),
        locked('typed', '1.0.0', { integrity: integrityOf('other bytes') }),
        locked('fresh', '1.0.0', { resolved: `${secret}/SECRET/fresh/-/fresh-1.0.0.tgz?token=SECRET` }),
        locked('hooked', '^1.0.0'),
        locked('missing', '1.0.0'),
        locked('cloned', '1.0.0', { resolved: `git+${secret}/t/cloned.git?key=SECRET#abc` }),
      ]),
      '--json',
      '--fail-on',
      'high',
    );
    expect(code).toBe(2);
    expect(Object.fromEntries(JSON.parse(stdout).upgrades.map((row) => [row.name, row]))).toMatchObject({
      plain: { error: null, totals: { files: 2 } },
      typed: {
        error: expect.stringContaining('hash does not match'),
        findings: [{ rule: 'hash-changed', level: 'high' }],
      },
      fresh: { error: expect.stringContaining('not a configured registry'), findings: [{ rule: 'source-changed' }] },
      hooked: { error: expect.stringContaining('no such version') },
      missing: { error: expect.stringContaining('404') },
      cloned: { error: null, notCompared: expect.stringContaining('git repository') },
    });
    expect(stdout + stderr).not.toContain('SECRET');
    expect([...other.requests, ...registry.requests.filter(({ path }) => /fresh|cloned/.test(path))]).toEqual([]);
  });

  test('reads pinned requirements, and names a file that it cannot read', async () => {
    const { registry, run } = await scene();
    const [before, after] = ['1.0', '1.1'].map((version) => {
      const bytes = readFileSync(
        registry.publish(wheel('demo', version, { 'a.py': `x = ${version}\n` }), 'demo', version),
      );
      return `Demo==${version} --hash=sha256:${createHash('sha256').update(bytes).digest('hex')}\n`;
    });
    const { code, stdout } = await run(before, `${after}loose>=1\n`);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^demo 1\.0 → 1\.1 \(.* running lines\)\nloose added >=1 \(not compared\)\n {4}It is not pinned/m,
    );
    expect(stdout).toMatch(/^not checked: The publisher is unknown.* \(demo\)$/m);
    const conflict = await run(before, `<<<<<<< HEAD\n${after}`);
    expect(conflict).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/new: it has merge-conflict markers/),
    });
  });
});

describe('a project', () => {
  const sum = (letter) => `x.example/m v1.0.0 h1:${letter.repeat(43)}=\n`;
  const goMod = 'module app\n\ngo 1.22\n\nrequire x.example/m v1.0.0\n';

  test('is compared with HEAD or a branch, lockfile by lockfile', async () => {
    const folder = commitAll(folderOf({ 'package-lock.json': at('1.0.0'), 'go/go.mod': goMod, 'go/go.sum': sum('A') }));
    gitIn(folder, 'checkout', '-b', 'work');
    writeFileSync(join(folder, 'package-lock.json'), at('1.1.0'));
    commitAll(folder);
    writeFileSync(join(folder, 'go/go.sum'), sum('Q'));
    writeFileSync(join(folder, 'requirements.txt'), 'b==2\n');
    writeFileSync(join(folder, 'yarn.lock'), '<<<<<<< HEAD\n');

    const head = await planProject(folder, 'HEAD');
    expect(listed(head.rows)).toEqual(['x.example/m v1.0.0 changed high hash-changed', 'b added 2']);
    expect(head.unread).toEqual([expect.stringMatching(/^yarn.lock: it has merge-conflict markers/)]);
    expect(head.branches.toSorted()).toEqual(['refs/heads/main', 'refs/heads/work']);
    expect(listed((await planProject(folder, 'refs/heads/main')).rows)).toContain('a 1.0.0 → 1.1.0');
    expect(listed((await planProject(join(folder, 'go'), 'HEAD')).rows)).toHaveLength(1);
    await expect(planProject(folderOf({ 'go.mod': goMod }), 'HEAD')).rejects.toThrow('not in a git repository');
  });

  test('runs nothing that its repository configures', async () => {
    const folder = commitAll(folderOf({ 'package-lock.json': at('1.0.0'), '.gitattributes': '* filter=x diff=x\n' }));
    const marker = join(scratchFolder(), 'ran');
    const script = join(folderOf({ run: { content: `#!/bin/sh\ntouch '${marker}'\n`, executable: true } }), 'run');
    const blob = gitIn(folder, 'rev-parse', 'HEAD:package-lock.json');
    const commands =
      'core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv diff.external remote.origin.uploadpack';
    for (const key of commands.split(' ')) gitIn(folder, 'config', key, script);
    writeFileSync(join(folder, 'package-lock.json'), at('1.1.0'));
    expect(listed((await planProject(folder, 'HEAD')).rows)).toEqual(['a 1.0.0 → 1.1.0']);

    // As a partial clone that lacks the lockfile, it would ask its remote through `uploadpack`.
    gitIn(folder, 'config', 'remote.origin.url', folder);
    gitIn(folder, 'config', 'remote.origin.promisor', 'true');
    gitIn(folder, 'config', 'protocol.file.allow', 'always');
    rmSync(join(folder, '.git/objects', blob.slice(0, 2), blob.slice(2)));
    expect((await planProject(folder, 'HEAD')).unread).toEqual([expect.stringContaining('package-lock.json at HEAD')]);
    expect(existsSync(marker)).toBe(false);

    expect(() => gitIn(folder, 'diff')).toThrow();
    expect(existsSync(marker)).toBe(true);
  });
});

test('a queue in the history pins its files until it is deleted, and its verdicts hold for those bytes alone', async () => {
  const { rows } = await planUpgrades({ old: input(at('1.0.0')), new: input(at('1.1.0', '2.0.0')) });
  const entry = recordQueue({ title: { name: null, old: 'a', new: 'b' }, rows, problems: [] });
  const side = (version) => ({
    label: version,
    cached: version.replaceAll('.', ''),
    origin: { version, variant: null },
  });
  rows[0] = { ...rows[0], sides: { old: side('1.0.0'), new: side('1.1.0') }, keys: { old: 'x', new: 'y' } };
  saveRows(entry, rows, [0]);
  expect(reopenQueue(entry).rows).toEqual(rows);
  expect(keptSideOf(`${entry}/0`, 'new')).toEqual(side('1.1.0'));
  expect(() => keptSideOf(`${entry}/1`, 'new')).toThrow('no longer in the history');
  expect(pinnedFiles()).toEqual(new Set(['100', '110']));

  for (const { upgrade } of rows) upgrade.notCompared = 'Not here.';
  await new QueueVerdicts({ rows }).decide([0, 1], { decision: 'approved' });
  const verdictOf = (row) => new QueueVerdicts({ rows: [row] }).row(0).verdict;
  expect(verdictOf(rows[0]).decision).toBe('approved');
  expect(verdictOf({ ...rows[0], keys: { old: 'x', new: 'other bytes' } })).toBeNull();
  expect(lastApprovedVersion('npm', 'a')).toBe('1.1.0');

  updateEntry(entry, 'deleted', true);
  purgeDeleted();
  expect(pinnedFiles().size).toBe(0);
  expect(() => keptSideOf(`${entry}/0`, 'new')).toThrow('no longer in the history');
});

test('a row from the history whose files are gone says that the project was not searched, and why', async () => {
  const { rows } = await planUpgrades({ old: input(at('1.0.0')), new: input(at('1.1.0')) });
  const side = (version) => ({ label: `a@${version}`, cached: version.replaceAll('.', '').padEnd(64, '0') });
  const totals = { files: 1 };
  const kept = {
    ...rows[0],
    upgrade: { ...rows[0].upgrade, totals },
    sides: { old: side('1.0.0'), new: side('1.1.0') },
  };
  const searched = folderOf({ 'index.js': "require('a');" });
  const [done, stop] = [[], new AbortController()];
  const listener = { onRow: (row) => done.push(row.upgrade), onEnd: () => stop.abort() };
  await runQueue({ rows: [kept] }, startThreads(stop.signal), { offline: true, searched }, listener);
  expect(done).toMatchObject([{ totals, error: null, project: { searched: false } }]);
  expect(impactSentence(done[0].project)).toMatch(/was not searched for uses: a@1\.[01]\.0: \w/);
});
