import { expect, test, vi } from 'vitest';
import { versionsText } from '../../../../app/model/upgrades';
import { planUpgrades } from '../../../../app/installs/plan';
import { LOCKFILES } from '../../../fixtures/lockfiles';
import { folderOf } from '../../../fixtures/scratch';
import { packageLock } from '../../../fixtures/upgrades';

/** A side is a lockfile's text, or that and the files beside it. */
async function plan(before, after) {
  const input = (side, label) => {
    const [text, beside = {}] = [side].flat();
    return {
      label,
      bytes: Buffer.from(text),
      companion: (name) => (name in beside ? Buffer.from(beside[name]) : null),
    };
  };
  const { rows, problems } = await planUpgrades({ old: input(before, 'old'), new: input(after, 'new') });
  const listed = rows.map(({ upgrade }) =>
    [upgrade.name, versionsText(upgrade), ...upgrade.findings.map(({ level, rule }) => `${level} ${rule}`)].join(' '),
  );
  return [...listed, ...problems];
}

test('before Go 1.17, a replacement counts without a requirement', async () => {
  const goMod = (go, version) =>
    `module app\ngo ${go}\nrequire x.example/a v1.0.0\nreplace x.example/b => x.example/b ${version}\n`;
  expect(await plan(goMod('1.16', 'v0.1.0'), goMod('1.16', 'v0.2.0'))).toEqual([
    'x.example/b v0.1.0 → v0.2.0',
    expect.stringMatching(/^new: before Go 1\.17/),
  ]);
  expect(await plan(goMod('1.22', 'v0.1.0'), goMod('1.22', 'v0.2.0'))).toEqual(['new changed low install-choice']);
});

test.each([
  '--extra-index-url https://me:secret@other.example/simple',
  '--pre --extra-index="https://other.example/simple"',
  '-f https://other.example/wheels/',
])('requirements that gain %s have a high finding', async (line) => {
  expect((await plan('a==1\n', `${line}\na==1\n`))[0]).toBe('https://other.example added high new-source');
  expect(await plan(`${line}\na==1\n`, `${line}\na==1\n`)).not.toContainEqual(expect.stringContaining('high'));
});

test('a constraint pins a requirement, or what a requirement needs', async () => {
  const side = (pins) => ['-c pins.txt\na>=1\n', { 'pins.txt': pins }];
  expect(await plan(side('a==1\nb==1\n'), side('a==2\nb==3\n'))).toEqual(['a 1 → 2', 'b 1 → 3']);
  expect(await plan('a==1\n', '-c pins.txt\na==1\n')).toEqual([
    'new changed high unexplained-change',
    expect.stringContaining('constraints were not read'),
  ]);
});

test("another platform's gem is another file, and another hash of one is high", async () => {
  const lock = (platform, digit) =>
    `GEM\n  specs:\n    a (1.0-${platform})\n\nDEPENDENCIES\n  a\n\nCHECKSUMS\n  a (1.0-${platform}) sha256=${digit.repeat(64)}\n`;
  expect(await plan(lock('x86_64-darwin', 'a'), lock('arm64-darwin', 'b'))).toEqual(['a 1.0 changed low files-added']);
  expect(await plan(lock('arm64-darwin', 'a'), lock('arm64-darwin', 'b'))).toEqual(['a 1.0 changed high hash-changed']);
});

test("a Cargo workspace's own crates are no upgrades, but one that replaces a registry's crate is", async () => {
  const [lock] = LOCKFILES['Cargo.lock'];
  expect(await plan(lock, lock.replace('0.1.0', '0.2.0'))).toEqual([]);
  expect(await plan(lock, lock.replace(/source = .*\nchecksum = .*\n/, ''))).toEqual([
    'a 1.0.0 changed high source-changed',
  ]);
});

test('a lockfile without a package says so', async () => {
  expect(await plan('', 'version = 1\nrequires-python = ">=3"\n[[renamed]]\nname = "a"\n')).toEqual([
    'new changed high unexplained-change',
    'new: Tare read it as a uv.lock, and found no package in it',
  ]);
});

test('a source that only the new side names is a finding', async () => {
  const from = (name) => [name, '1.0.0', { resolved: `https://other.example/npm/${name}/-/${name}-1.0.0.tgz` }];
  expect(await plan(packageLock([['a', '1.0.0']]), packageLock([['a', '1.0.0'], from('b')]))).toEqual([
    'b added 1.0.0 high new-source',
  ]);
  expect(await plan(packageLock([from('a')]), packageLock([from('a'), from('b')]))).toEqual(['b added 1.0.0']);
});

test('each of many versions of one package is paired with its nearest', async () => {
  const lock = (patch) => packageLock(Array.from({ length: 1000 }, (_, major) => ['a', `${major}.0.${patch}`]));
  expect(await plan(lock(0), lock(1))).toEqual(
    Array.from({ length: 1000 }, (_, major) => `a ${major}.0.0 → ${major}.0.1`),
  );
});

test("so is a registry that only the new side's .npmrc names", async () => {
  vi.stubEnv('npm_config_registry', undefined);
  const npmrc = 'registry=https://other.example/\n';
  const folder = folderOf({ 'package.json': '{}', '.npmrc': npmrc });
  const side = (version, beside) => ({
    label: 'lock',
    folder,
    bytes: Buffer.from(packageLock([['a', version]])),
    companion: () => beside,
  });
  const rules = async (before) =>
    (await planUpgrades({ old: side('1.0.0', before), new: side('2.0.0', null) })).rows[0].upgrade.findings.map(
      ({ rule }) => rule,
    );
  expect([await rules(null), await rules(Buffer.from(npmrc))]).toEqual([['new-source'], []]);
  vi.unstubAllEnvs();
});

test.each([
  ['5.2.4 5.4.1', '5.4.2', ['5.2.4 → 5.4.2', 'removed 5.4.1']],
  ['1.0.0', '2.0.0 1.0.1', ['1.0.0 → 2.0.0', 'added 1.0.1']],
  ['1.0.0 2.0.0', '2.0.0', ['1.0.0 → 2.0.0']],
  ['1.0.0', '2.0.0 1.0.0', ['1.0.0 → 2.0.0']],
  ['1.0.0 2.0.0', '2.0.0 1.0.0', ['1.0.0 → 2.0.0']],
  ['1.0.0 2.0.0', '1.0.0 2.0.1', ['2.0.0 → 2.0.1']],
  ['1.0.0 2.0.0 3.0.0', '2.1.0 3.0.1', ['1.0.0 → 2.1.0', '3.0.0 → 3.0.1', 'removed 2.0.0']],
])("the project's own versions, written first, are paired first: %s to %s", async (before, after, rows) => {
  const lock = (versions) => packageLock(versions.split(' ').map((version) => ['plain', version]));
  expect(await plan(lock(before), lock(after))).toEqual(rows.map((row) => `plain ${row}`));
});
