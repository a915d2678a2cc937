import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'rolldown';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../../../../fixtures/scratch';

const file = join(scratchFolder(), 'ended-threads.cjs');

beforeAll(() =>
  build({
    input: join(import.meta.dirname, '../../../../fixtures/ended-threads.ts'),
    platform: 'node',
    output: { file, format: 'cjs' },
  }),
);

test.each([
  ['its pool is stopped', 'stop', '1'],
  ['the thread that started it is ended', 'stop', '2'],
  ['the process exits', 'exit', '1'],
])('a thread that inflates aborts nothing when %s', (_, ...args) => {
  const { status, stderr } = spawnSync(process.execPath, [file, ...args], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
