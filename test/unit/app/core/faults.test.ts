import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf } from '../../../../app/core/archive/entry';
import { withComparison } from '../../../../app/core/comparison';
import { tar } from '../../../fixtures/archives';
import { demoRegistry } from '../../../fixtures/published';
import { stopServers } from '../../../fixtures/registry-server';
import { saved } from '../../../fixtures/scratch';

test('a large archive that changes while it is read, or afterwards, gives no wrong byte', async () => {
  const path = saved('large.tar', tar({ a: Buffer.alloc(65 << 20, 'a') }));
  const sides = { old: { path: saved('a.tar', tar({ b: 'b' })), label: 'a.tar' }, new: { path, label: 'large.tar' } };
  const touch = () => appendFileSync(path, Buffer.alloc(512));
  await expect(withComparison(sides, () => {}, touch)).rejects.toThrow('large.tar: it changed while it was being read');
  await withComparison(sides, (comparison) => {
    touch();
    expect(() => bytesOf(comparison.new.entries.get('a'))).toThrow('changed while it was being read');
  });
});

test('a data folder that cannot be written is named, and local files need none', async () => {
  const { registry, diff } = await demoRegistry();
  const env = { TARE_HOME: join(saved('file', ''), 'home') };
  expect(await diff(['npm:demo@1.0.0', '@1.1.0'], env)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cache in .*home.* could not be written/),
  });
  expect(
    (
      await diff(
        [0, 2].map((index) => saved('a.tgz', registry.files[index].bytes)),
        env,
      )
    ).code,
  ).toBe(0);
  await stopServers();
});
