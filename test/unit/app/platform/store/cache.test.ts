import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { closeSides, readSides, summariesOf, totalsOf, withComparison } from '../../../../../app/core/comparison';
import { keyOfSnapshot } from '../../../../../app/core/snapshot';
import { resolveSides } from '../../../../../app/registry/resolve';
import { isSound } from '../../../../../app/platform/store/cache';
import { trimCache } from '../../../../../app/platform/store/eviction';
import { keptSideOf, listHistory, purgeDeleted, updateEntry } from '../../../../../app/platform/store/history';
import { artifactOfKept } from '../../../../../app/platform/store/kept-sides';
import { setPins } from '../../../../../app/platform/store/pins';
import { readResult, saveResult } from '../../../../../app/platform/store/results';
import { keepSides } from '../../../../../app/jobs/window/comparison/keep';
import { npmPackage } from '../../../../fixtures/archives';
import { CLI, NODE } from '../../../../fixtures/cli';
import { demoRegistry, shelf } from '../../../../fixtures/published';
import { stopServers } from '../../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../../fixtures/scratch';

afterAll(stopServers);
afterEach(() => void vi.unstubAllEnvs());

const SIDES = ['npm:demo@1.0.0', '@1.1.0'];

test('a damaged file or record is noticed, and fetched again', async () => {
  const { home, diff, report } = await demoRegistry();
  const sound = await report(SIDES);
  const [file] = shelf(home, 'content');
  writeFileSync(file, readFileSync(file).fill(0, 40, 41));
  expect((await diff([...SIDES, '--offline'])).stderr).toContain('damaged');
  expect(await report(SIDES)).toEqual(sound);
  const [folder] = shelf(home, 'packages');
  for (const record of readdirSync(folder).map((name) => join(folder, name)))
    writeFileSync(record, readFileSync(record, 'utf8').replace('2024', '2025'));
  expect(await report(SIDES)).toEqual(sound);
});

test('a kill leaves nothing that is used, and processes can fill the cache at once', async () => {
  const { registry, home, diff } = await demoRegistry();
  registry.intercept = ({ bytes, response }) => bytes && (response.write(bytes.subarray(0, 50)), true);
  const env = { ...process.env, ...registry.env, TARE_HOME: home };
  const child = spawn(NODE, [CLI, 'diff', ...SIDES], { env, cwd: home });
  await expect.poll(() => shelf(home, 'partial'), { timeout: 60_000 }).toHaveLength(2);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(shelf(home, 'content')).toEqual([]);

  registry.intercept = undefined;
  const runs = await Promise.all([1, 2, 3, 4].map(() => diff(SIDES)));
  expect(runs.map(({ code, stdout }) => [code, stdout])).toEqual(Array(4).fill([0, runs[0].stdout]));
  expect(['content', 'partial', 'holds'].map((name) => shelf(home, name).length)).toEqual([2, 0, 0]);
});

test('the command line evicts the least recently used, and never what is pinned', async () => {
  const { registry, home, report } = await demoRegistry();
  vi.stubEnv('TARE_HOME', home);
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ cacheLimitMegabytes: 0.35 }));
  for (const version of ['1.0.0', '2.0.0', '3.0.0', '4.0.0'])
    registry.publish(npmPackage('big', version, { noise: randomBytes(100_000) }), 'big', version);
  const fetched = async (major) => (await report([`npm:big@${major}.0.0`, `@${major}.0.0`])).new.sha256;
  const [pinned, reused] = [await fetched(1), await fetched(2)];
  setPins('entry', [pinned]);
  await fetched(3);
  await fetched(2);
  const last = await fetched(4);
  expect(readdirSync(join(home, 'cache/v1/content')).sort()).toEqual([pinned, reused, last].sort());
});

test('two local files write nothing, and load nothing of the registries or the store', async () => {
  const { home, diff } = await demoRegistry();
  const hook = saved('hook.cjs', "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))");
  const { stderr } = await diff([npmPackage('a', '1.0.0'), npmPackage('a', '2.0.0')], {
    NODE_OPTIONS: `--require=${hook}`,
  });
  const loaded = stderr
    .trim()
    .split('\n')
    .map((path) => readFileSync(path, 'utf8'))
    .join();
  expect(loaded).toContain('node_modules/commander/');
  expect(loaded.match(/node_modules\/(?:pacote|cacache|zod)\/|node:sqlite/)).toBeNull();
  expect(readdirSync(home)).toEqual([]);
});

test('a folder comes back from the cache with the same key, identity, entries and notes', async () => {
  const path = folderOf({
    'package.json': '{ "name": "mine", "version": "1.0.0" }',
    'node_modules/left-out.js': '',
    'bin/run': { content: 'x', executable: true },
    link: { symlink: 'bin/run' },
    empty: '',
  });
  const facts = (sides) => ({
    summaries: summariesOf(sides),
    keys: { old: keyOfSnapshot(sides.old), new: keyOfSnapshot(sides.new) },
  });
  const dropped = await readSides({
    old: { path, label: 'mine' },
    new: { path: folderOf({ 'only/a': 'a' }), label: 'b' },
  });
  rmSync(path, { recursive: true });
  const { sides, keys } = await keepSides(dropped);
  const reopened = await readSides({ old: artifactOfKept(sides.old), new: artifactOfKept(sides.new) });
  expect(facts(reopened)).toEqual({ ...facts(dropped), keys });
  [dropped, reopened].forEach(closeSides);

  await saveResult(sides, { keys, events: [] });
  expect(readResult(sides)).toMatchObject({ keys });
  expect(readResult({ old: sides.new, new: sides.old })).toBeNull();
  writeFileSync(shelf(process.env.TARE_HOME, 'results')[0], 'damaged');
  expect(readResult(sides)).toBeNull();
});

function sampleStore() {
  const home = scratchFolder();
  cpSync(join(import.meta.dirname, '../../../../fixtures/store-v1'), home, { recursive: true });
  vi.stubEnv('TARE_HOME', home);
  return home;
}

test('a store of version 1 opens, and deleting its entries frees their files', async () => {
  const home = sampleStore();
  trimCache(0);
  const { entries } = listHistory('', 10);
  expect(entries.map(({ name, labels }) => `${name} ${labels.old} ${labels.new}`)).toEqual([
    'mine 1.0.0 2.0.0',
    'demo 1.0.0 1.1.0',
  ]);
  for (const { id, totals, keys } of entries) {
    const artifacts = { old: artifactOfKept(keptSideOf(id, 'old')), new: artifactOfKept(keptSideOf(id, 'new')) };
    expect(await isSound(artifacts.new.cached)).toBe(true);
    expect(await withComparison(artifacts, (made) => [totalsOf(made.pairs), keyOfSnapshot(made.new)])).toEqual([
      totals,
      keys.new,
    ]);
    updateEntry(id, 'deleted', true);
  }
  const side = (version) => ({ ecosystem: 'npm', name: 'demo', version });
  const cached = await resolveSides({ old: side('1.0.0'), new: side('1.1.0') }, { offline: true });
  expect(cached.new.origin).toMatchObject({ verified: true, manifest: { version: '1.1.0' } });
  purgeDeleted();
  trimCache(0);
  // What this process still holds stays.
  expect(shelf(home, 'content').sort()).toEqual([cached.old.path, cached.new.path].sort());
});

test('a history written by a newer release is left untouched', () => {
  const path = join(sampleStore(), 'history.db');
  const db = new DatabaseSync(path);
  db.exec('PRAGMA user_version = 99');
  db.close();
  const before = readFileSync(path);
  expect(() => listHistory('', 10)).toThrow(/written by a newer release/);
  expect(readFileSync(path).equals(before)).toBe(true);
});
