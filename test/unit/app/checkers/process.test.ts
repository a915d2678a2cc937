import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runTool } from '../../../../app/checkers/process';
import { writeSnapshot } from '../../../../app/checkers/scratch';
import { readSnapshot } from '../../../../app/core/snapshot';
import { GIB, MIB } from '../../../../app/model/limits';
import { zip } from '../../../fixtures/archives';
import { saved, scratchFolder } from '../../../fixtures/scratch';

const run = (code, more = {}) =>
  runTool({
    name: 'tool',
    program: process.execPath,
    args: ['-e', code],
    cwd: '.',
    env: { ELECTRON_RUN_AS_NODE: '1' },
    signal: new AbortController().signal,
    ...more,
  });
const FOREVER = 'setInterval(() => {}, 1000)';

it('gives a tool its input and nothing of the environment, and takes any exit code as an answer', async () => {
  const code = 'console.log(fs.readFileSync(0, "utf8"), process.env.PATH); process.exitCode = 3';
  expect(await run(code, { input: 'a' })).toEqual({ status: 3, stdout: 'a undefined\n', stderr: '' });
});

it.each([
  ['time', { limits: { seconds: 0.1, bytes: GIB } }, 'tool was stopped at the limit of 0.1 seconds'],
  ['memory', { limits: { seconds: 60, bytes: MIB } }, 'tool was stopped at the limit of 1 MB of memory'],
  ['a missing program', { program: '/no/such/tool' }, 'tool could not be started: no such file or folder'],
])('names the cause where a tool ends for %s', async (_, more, message) => {
  await expect(run(FOREVER, more)).rejects.toThrow(message);
});

it('kills a tool that is cancelled', async () => {
  await expect(run(FOREVER, { signal: AbortSignal.timeout(50) })).rejects.toThrow(/timeout/);
});

it('writes no link, no program and nothing outside the scratch folder', async () => {
  const files = {
    'run.sh': { content: 'x', executable: true },
    link: { symlink: '/etc' },
    '../up': 'x',
    '/root': 'x',
    'a\\..\\b': 'x',
    'run.sh/below': 'x',
  };
  const outer = scratchFolder();
  const refused = writeSnapshot(
    join(outer, 'in'),
    await readSnapshot({ path: saved('a.zip', zip(files)), label: 'a' }),
    (path) => path,
  );
  expect(readdirSync(outer, { recursive: true })).toEqual(['in', join('in', 'run.sh')]);
  expect(lstatSync(join(outer, 'in/run.sh')).mode & 0o111).toBe(0);
  expect(refused).toHaveLength(5);
});
