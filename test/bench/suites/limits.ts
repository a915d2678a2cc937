// An input past each stated limit is refused within 10 seconds and 1 GB.
import { gzipSync } from 'node:zlib';
import { tar, tarHeader, tgz, zip } from '../../fixtures/archives';
import { saved } from '../../fixtures/scratch';
import { check, profileTare, rounded } from '../measure';

const manyEntries = () => gzipSync(Buffer.alloc(1_000_001 * 512, tarHeader({ name: 'a' })), { level: 1 });
const INPUTS = {
  'a tar of 17 GB': () => gzipSync(tarHeader({ name: 'a', size: 17 * 2 ** 30 })),
  'a zip of 20 GB': () => zip([1, 2, 3, 4, 5].map((n) => ({ name: `f${n}`, content: 'a', size: 4e9 }))),
  'a zip entry of 1 GB that says it has 1 KB': () =>
    zip({ a: { content: Buffer.alloc(2 ** 30), size: 1024, level: 1 } }),
  '1,000,001 entries': manyEntries,
  'folders 300 deep': () => tar({ [`${'a/'.repeat(300)}f`]: '' }),
  'a path of 20 KB': () => tar({ ['a'.repeat(20_000)]: '' }),
  'gzip five times over': () => [1, 2, 3, 4].reduce((bytes) => gzipSync(bytes), tgz({ a: '' })),
};

const good = saved('good.tgz', tgz({ a: '' }));
const runs = [
  ...Object.entries(INPUTS).map(([name, make]) => [name, () => ['diff', good, saved('input', make())]]),
  ['a lockfile of 65 MB', () => ['upgrades', ...[0, 1].map(() => saved('lock', Buffer.alloc(65 << 20, 'a==1\n')))]],
];
for (const [name, argsOf] of runs) {
  const { seconds, megabytes } = profileTare(argsOf(), 2);
  check(seconds < 10 && megabytes < 1000, `${name}: refused in ${rounded(seconds)} s and ${megabytes} MB`);
}
