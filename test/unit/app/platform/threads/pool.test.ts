import { join } from 'node:path';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { openPool } from '../../../../../app/platform/threads/pool';
import { saved } from '../../../../fixtures/scratch';

const source = saved(
  'thread.js',
  `import { serveJobs } from ${JSON.stringify(join(import.meta.dirname, '../../../../../app/platform/threads/serve'))};
  serveJobs({ even: (n) => (n % 2 ? process.exit(1) : n), spin() { for (;;); } });`,
);
const script = `${source}.cjs`;
await build({ input: source, platform: 'node', output: { file: script, format: 'cjs' } });
const outcomes = async (jobs) => (await Promise.allSettled(jobs)).map((each) => each.value ?? each.reason.message);

test('a thread that dies fails its own job alone', async () => {
  const pool = openPool(script, { size: 2 });
  const died = expect.stringContaining('stopped unexpectedly');
  expect(await outcomes([1, 2, 3, 4].map((n) => pool.run('even', [n])))).toEqual([died, 2, died, 4]);
  pool.stop();
});

test('the jobs that wait are run after the only thread has died', async () => {
  const pool = openPool(script, { size: 1 });
  const died = expect.stringContaining('stopped unexpectedly');
  expect(await outcomes([1, 3, 4].map((n) => pool.run('even', [n])))).toEqual([died, died, 4]);
  pool.stop();
});

test('a job that overruns is ended, and the next one runs', async () => {
  const pool = openPool(script, { size: 1 });
  expect(await outcomes([pool.run('spin', [], { timeoutMs: 50 }), pool.run('even', [2])])).toEqual([
    'it took too long',
    2,
  ]);
  pool.stop();
});

test('stopping fails the jobs that run or wait', async () => {
  const pool = openPool(script, { size: 1 });
  const jobs = outcomes([pool.run('spin', []), pool.run('spin', [])]);
  pool.stop();
  expect(await jobs).toEqual([expect.stringContaining('stopped'), expect.stringContaining('stopped')]);
});

test('a job runs though it comes while the threads are ending', async () => {
  const pool = openPool(script, { size: 1 });
  await pool.run('even', [2]);
  pool.stop();
  expect(await pool.run('even', [4])).toBe(4);
  pool.stop();
});

test('a script that is missing is refused at once, and the jobs of one that cannot start fail', async () => {
  expect(() => openPool(`${script}.gone`, { size: 1 })).toThrow('is missing');
  const pool = openPool(saved('cut.cjs', 'function ('), { size: 1 });
  const died = expect.stringContaining('stopped unexpectedly');
  expect(await outcomes([2, 4].map((n) => pool.run('even', [n])))).toEqual([died, died]);
});
