// What release 9cbfb2c stored under an address still holds, although addresses are now abridged.
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { resolveSides } from '../../../../../../app/registry/resolve';
import { cacheNameFor } from '../../../../../../app/platform/store/cache';
import { keptSideOf, listHistory } from '../../../../../../app/platform/store/history';
import { reopenQueue } from '../../../../../../app/platform/store/queues';
import { tare } from '../../../../../fixtures/cli';
import { demoRegistry, shelf } from '../../../../../fixtures/published';
import { stopServers } from '../../../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../../../fixtures/scratch';

afterAll(stopServers);
afterEach(() => vi.unstubAllEnvs());

const REVIEWS = `version = 1

reviews = [
  { package = "npm:branch", new = "git+https://code.example/TOKEN/branch.git#main", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:32Z", compared = false, new-source = "git git+https://code.example/TOKEN/branch.git#main" },
  { package = "npm:file", new = "https://files.example/TOKEN/file.tgz", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:32Z", compared = false, accepted = [{ rule = "outside-registry", code = "a6ad4d315bdaedd567220c718dad5c2d" }], new-source = "url https://files.example #033227a3e8a6e4bbfcd76b56de116e8afc04d35e501fd870a02f01891242e2c7" },
  { package = "npm:hosted", new = "git+ssh://github.com/team/hosted.git#c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:32Z", compared = false, new-source = "git github.com team/hosted c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12" },
  { package = "npm:moved", old = "1.0.0", new = "1.0.0", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:32Z", compared = false, accepted = [{ rule = "source-changed", code = "cec7eaacbe608422a0f9c23e196e6b73" }], new-source = "https://npm.example" },
  { package = "npm:pinned", new = "git+https://code.example/TOKEN/pinned.git#c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:32Z", compared = false, new-source = "git code.example TOKEN/pinned c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12" },
  { package = "pypi:https://files.example/TOKEN/nameless.whl", new = "", decision = "approved", reviewer = "ada <ada@example.invalid>", date = "2027-01-01T10:05:33Z", compared = false, accepted = [{ rule = "outside-registry", code = "47da824b3d2ea1e082f0169e0afa9f14" }], new-source = "url https://files.example #b02c830d5d694edfb6b41927b220c20be1a1d809fc5cbdcb53804a845689d215" },
]
`;
const FILES = {
  'old.json': `{"lockfileVersion":1,"dependencies":{"moved":{"version":"1.0.0"}}}
`,
  'new.json': `{"lockfileVersion":1,"dependencies":{
"file":{"version":"https://files.example/TOKEN/file.tgz?k=TOKEN"},
"pinned":{"version":"git+https://code.example/TOKEN/pinned.git#c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12"},
"hosted":{"version":"git+ssh://git@github.com/team/hosted.git#c0ffee12c0ffee12c0ffee12c0ffee12c0ffee12"},
"branch":{"version":"git+https://code.example/TOKEN/branch.git#main"},
"moved":{"version":"1.0.0","resolved":"https://npm.example/TOKEN/moved/-/moved-1.0.0.tgz"}}}
`,
  'old.txt': 'a==1\n',
  'new.txt': 'a==1\nhttps://files.example/TOKEN/nameless.whl\n',
};

async function gate(cwd, kind, ...more) {
  const gates = ['--fail-on', 'unreviewed', '--fail-on', 'medium'];
  const { code, stdout, stderr } = await tare(
    ['upgrades', `old.${kind}`, `new.${kind}`, '--offline', ...gates, ...more],
    { cwd },
  );
  expect(stdout + stderr).not.toContain('TOKEN');
  return { code, stderr };
}

test.each(['json', 'txt'])('the approvals and accepted findings of a released review file hold (%s)', async (kind) => {
  expect(await gate(folderOf({ ...FILES, 'tare-reviews.toml': REVIEWS }), kind)).toMatchObject({ code: 0 });
});

test('a review is of one path on a host', async () => {
  const cwd = folderOf({ ...FILES, 'tare-reviews.toml': REVIEWS });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(folderOf({ git: '[user]\nname = ada\nemail = ada@example.invalid\n' }), 'git'));
  expect(await gate(cwd, 'json', '--approve', 'moved')).toMatchObject({ code: 0 });
  expect(readFileSync(join(cwd, 'tare-reviews.toml'), 'utf8').match(/npm:moved/g)).toHaveLength(1);
  writeFileSync(join(cwd, 'new.json'), FILES['new.json'].replaceAll('/TOKEN/', '/OTHER/'));
  const { stderr } = await gate(cwd, 'json');
  for (const name of ['branch', 'file', 'moved', 'pinned'])
    expect(stderr).toMatch(new RegExp(`${name} .*: (not reviewed|medium|high)`));
  expect(stderr).not.toContain('hosted');
});

test('a released cache record is found offline for its own registry alone, and loses its token', async () => {
  const { registry, home, report } = await demoRegistry({ prefix: '/TOKEN' });
  await report(['npm:demo@1.0.0', '@1.1.0']);
  const [folder] = shelf(home, 'packages');
  const records = () => readdirSync(folder).map((name) => join(folder, name));
  for (const path of records()) {
    const record = { ...JSON.parse(readFileSync(path, 'utf8')).record, registry: registry.env.npm_config_registry };
    rmSync(path);
    const name = cacheNameFor(record.registry, record.release.version, record.file);
    writeFileSync(join(folder, name), JSON.stringify({ record, check: cacheNameFor(record) }));
  }
  const side = { ecosystem: 'npm', name: 'demo', version: '1.1.0' };
  const offlineAt = (address) => {
    vi.stubEnv('npm_config_registry', address);
    return resolveSides({ old: side, new: side }, { offline: true });
  };
  vi.stubEnv('TARE_HOME', home);
  expect((await offlineAt(`${registry.origin}/TOKEN/npm`)).new.origin.version).toBe('1.1.0');
  await expect(offlineAt(`${registry.origin}/OTHER/npm`)).rejects.toThrow('not in the cache');
  expect(records().map((path) => readFileSync(path, 'utf8').includes('TOKEN'))).toEqual([false, false]);
});

test('a released history loses the tokens in its addresses, and keeps its entries', () => {
  const home = scratchFolder();
  const path = join(home, 'history.db');
  cpSync(join(import.meta.dirname, '../../../../../fixtures/store-9cbfb2c'), home, { recursive: true });
  const results = shelf(home, 'results');
  const released = new DatabaseSync(path);
  for (const [table, column] of [
    ['history', 'old_side'],
    ['history', 'new_side'],
    ['queue_rows', 'content'],
  ])
    released.exec(`UPDATE ${table} SET ${column} = replace(${column}, '/npm/', '/TOKEN/npm/')`);
  const [entries, rows] = ['history', 'queue_rows'].map(
    (table) => released.prepare(`SELECT * FROM ${table}`).all().length,
  );
  released.close();
  expect(readFileSync(path, 'latin1')).toContain('TOKEN');
  vi.stubEnv('TARE_HOME', home);
  const listed = listHistory('', 100).entries;
  expect(readFileSync(path, 'latin1')).not.toContain('TOKEN');
  expect(shelf(home, 'results').length).toBeLessThan(results.length);
  expect(listed).toHaveLength(entries);
  expect(listed.flatMap(({ id, upgrades }) => (upgrades ? reopenQueue(id).rows : []))).toHaveLength(rows);
  const registries = listed.flatMap(({ id, upgrades }) =>
    upgrades ? [] : (keptSideOf(id, 'new').origin?.registry ?? []),
  );
  expect(registries).toContainEqual(expect.stringMatching(/\/…\/npm\/#digest-/));
});
