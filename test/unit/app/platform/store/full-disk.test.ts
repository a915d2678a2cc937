// A limit on the size of files cuts a write short as a full disk does, and needs no root.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'rolldown';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { builtPath } from '../../../../../app/platform/paths';
import { listHistory } from '../../../../../app/platform/store/history';
import { notesOf, setNote } from '../../../../../app/platform/store/reviews';
import { npmPackage } from '../../../../fixtures/archives';
import { CLI, NODE } from '../../../../fixtures/cli';
import { nextRequest, stopServers } from '../../../../fixtures/registry-server';
import { folderOf, scratchFolder } from '../../../../fixtures/scratch';
import { branchOf, gitIn, upgradeScene } from '../../../../fixtures/upgrades';

afterAll(stopServers);

const { registry, before, after } = await upgradeScene();
const REVIEWS = 'tare-reviews.toml';
const APPROVE = [NODE, CLI, 'upgrades', '--base', 'main', '--approve', 'plain'];

function start(command, { kilobytes = null, output = '/dev/null', env = {}, cwd = undefined } = {}) {
  const script = `ulimit -f ${kilobytes === null ? 'unlimited' : kilobytes * 2}; exec "$@" > "$0"`;
  const child = spawn('sh', ['-c', script, output, ...command], {
    cwd,
    env: { ...process.env, ...registry.env, ...env },
  });
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  return { child, ended: ended.then(([stderr, [code, signal]]) => ({ stderr, code, signal })) };
}
const run = (...call) => start(...call).ended;

function reviewsOf(count) {
  const digests = (side) => `${side}-digests = ["sha512:${randomBytes(64).toString('hex')}"]`;
  const line = (_, at) =>
    `  { package = "npm:p${at}", old = "1.0.0", new = "1.0.1", decision = "rejected", reviewer = "bo <bo@example.invalid>", date = "2025-01-01T00:00:00Z", ${digests('old')}, ${digests('new')} },\n`;
  return `version = 1\nreviews = [\n${Array.from({ length: count }, line).join('')}]\n`;
}
const projectWith = (files) => branchOf({ 'package-lock.json': before, ...files }, { 'package-lock.json': after });

describe.skipIf(process.platform === 'win32')('on a full disk', () => {
  test.each([
    [REVIEWS, { [REVIEWS]: reviewsOf(100) }],
    ['.gitattributes', { '.gitattributes': '*.a text\n'.repeat(3000) }],
  ])('--approve fails, and leaves %s as it was', async (_, files) => {
    const cwd = projectWith(files);
    const { code, stderr } = await run(APPROVE, { cwd, kilobytes: 8 });
    expect({ code, stderr }).toEqual({
      code: 2,
      stderr: expect.stringMatching(/^tare: .*could not be written: the file is larger[^\n]*\n$/),
    });
    expect(gitIn(cwd, 'status', '--porcelain')).toBe('');
  });

  const lines = (word) => ({
    'a.txt': Array.from({ length: 300 }, (_, at) => `${word} ${at}\n`).join(''),
    [`${word}/${'n'.repeat(200)}`.repeat(4)]: word,
  });
  test.each(['--patch', '--json', '--markdown', '--html', '--stat'])('diff %s into a file fails', async (format) => {
    const command = [NODE, CLI, 'diff', folderOf(lines('old')), folderOf(lines('new')), format];
    expect(await run(command, { kilobytes: 0.5, output: join(scratchFolder(), 'out') })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('the output could not be written'),
    });
  });

  test('a download fails, and leaves nothing in the cache', async () => {
    for (const version of ['1.0.0', '2.0.0'])
      registry.publish(npmPackage('large', version, { data: randomBytes(1 << 16) }), 'large', version);
    const env = { TARE_HOME: scratchFolder() };
    const outcome = await run([NODE, CLI, 'diff', 'npm:large@1.0.0', '@2.0.0'], { kilobytes: 8, env });
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('could not be written') });
    expect(readdirSync(env.TARE_HOME, { recursive: true }).filter((path) => /content\/./.test(path))).toEqual([]);
  });

  test('settings, records, spill files, both databases and exports fail, and keep what they had', async () => {
    const files = { 'settings.json': '{"theme":"dark"}', 'report.md': 'Earlier.', 'cache/v1/packages/a/b': '{}' };
    const home = folderOf(files);
    vi.stubEnv('TARE_HOME', home);
    const [keys, note] = [
      { old: 'a', new: 'b' },
      { path: 'a', side: 'new', line: 1, rendition: null, text: 'Kept.' },
    ];
    setNote({ keys, ecosystem: null, name: null, versions: { old: null, new: null } }, note);
    listHistory('', 1);
    const [file, output] = ['writes.mjs', 'out'].map((name) => join(scratchFolder(), name));
    const input = join(import.meta.dirname, '../../../../fixtures/full-disk.ts');
    await build({ input, platform: 'node', external: /^node:/, output: { file, codeSplitting: false } });
    await run([process.execPath, file], { kilobytes: 128, output });
    const failures = JSON.parse(readFileSync(output, 'utf8'));
    expect(Object.values(failures)).toEqual(Array(6).fill(expect.stringMatching(/larger than the system allows|disk/)));
    for (const [name, content] of Object.entries(files)) expect(readFileSync(join(home, name), 'utf8')).toBe(content);
    expect([notesOf(keys), listHistory('', 1).total]).toEqual([[note], 0]);
    expect(readdirSync(home, { recursive: true }).filter((path) => /partial\/.|\.partial$/.test(path))).toEqual([]);
    vi.unstubAllEnvs();
  });
});

describe.skipIf(process.platform === 'win32')('when it is stopped', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s leaves no temporary folder for long', async (signal) => {
    const options = { cwd: projectWith({}), env: { TMPDIR: scratchFolder(), TARE_HOME: scratchFolder() } };
    const held = nextRequest(registry);
    const { child, ended } = start(APPROVE, options);
    await held;
    expect(readdirSync(options.env.TMPDIR)).not.toEqual([]);
    child.kill(signal);
    expect((await ended).signal).toBe(signal);
    if (signal === 'SIGKILL') await run(APPROVE, options);
    expect(readdirSync(options.env.TMPDIR)).toEqual([]);
  });

  test('a kill just before the rename leaves nothing in the project', async () => {
    const cwd = projectWith({ [REVIEWS]: reviewsOf(3) });
    const killer = join(scratchFolder(), 'kill.cjs');
    writeFileSync(
      killer,
      `const fs = require('fs'), rename = fs.renameSync;
      fs.renameSync = (from, to) => to.endsWith('.toml') ? process.kill(process.pid, 'SIGKILL') : rename(from, to);`,
    );
    expect((await run(APPROVE.toSpliced(1, 0, '--require', killer), { cwd })).signal).toBe('SIGKILL');
    expect(gitIn(cwd, 'status', '--porcelain')).toBe('');
  });

  test('20,000 reviews, in the base too, are approved within a heap of 400 MB', async () => {
    const cwd = projectWith({ [REVIEWS]: reviewsOf(20_000) });
    expect(await run(APPROVE.toSpliced(1, 0, '--max-old-space-size=400'), { cwd })).toMatchObject({ code: 0 });
    expect(readFileSync(join(cwd, REVIEWS), 'utf8').match(/package = /g)).toHaveLength(20_001);
  });

  test.each([
    ['missing', rmSync, 2, /is missing/],
    ['cut short', (path) => writeFileSync(path, 'function ('), 0, /stopped unexpectedly/],
  ])("with a thread's script %s, --json does not succeed in silence", async (_, damage, expected, cause) => {
    const copy = join(scratchFolder(), 'dist');
    cpSync(builtPath(), copy, { recursive: true, filter: (path) => !path.includes('renderer') });
    damage(join(copy, 'node/reader.thread.cjs'));
    const sides = ['a();', 'b();'].map((code) => folderOf({ 'a.js': code }));
    const output = join(scratchFolder(), 'out');
    const { code, stderr } = await run([NODE, join(copy, 'node/cli.cjs'), 'diff', ...sides, '--json'], { output });
    expect([code, stderr + readFileSync(output, 'utf8')]).toEqual([expected, expect.stringMatching(cause)]);
  });
});
