import { expect, test } from 'vitest';
import { loneFolderOf } from '../../../../app/core/placement';

test.each([
  ['a.js', [], undefined],
  ['lib/a.js', ['lib/deep/b.js'], undefined],
  ['lib/new/deep/a.js', ['lib/newer/b.js'], 'lib/new/'],
  ['lib/a.js', ['lib', 'lib.js'], 'lib/'],
  ['/etc/a', ['etc/a'], '/'],
  ['/etc/a', ['/usr/a'], '/etc/'],
])('the outermost folder of %s that %j lacks is %s', (path, others, folder) => {
  expect(loneFolderOf(path, { entries: new Map(others.map((other) => [other, {}])) })).toBe(folder);
});
