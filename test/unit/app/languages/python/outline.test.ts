import { expect, test } from 'vitest';
import { lineFinder } from '../../../../../app/languages/positions';
import { packNamespace, unpackNamespace } from '../../../../../app/languages/python/outline/packing';
import { readPython } from '../../../../../app/languages/python/read';

const outlineOf = (text, isStub = false) => readPython(text, lineFinder(text), isStub).outline;

const CLASS = 'class Box(Base):\n    size: int\n    def open(self, wide=False) -> None:\n        self.lid = 1\n';

test.each([
  ['has moved', `import os\n\n${CLASS}`],
  ['has another member', `${CLASS}    def close(self): pass\n`],
  ['has another default', CLASS.replace('False', 'True')],
  ['has a decorator', `@magic\n${CLASS}`],
  ['stands in a branch', `if new:\n${CLASS.replace(/^(?=.)/gm, '    ')}`],
  ['is in a stub', CLASS, true],
])('a class that %s is read the same, whichever module came before', (_, text, isStub = false) => {
  const after = (before) => (outlineOf(before), outlineOf(text, isStub));
  expect(after(`\n${CLASS}`)).toEqual(after(''));
});

test('a namespace is whole after it was packed', () => {
  const namespace = outlineOf(
    `from a import *\n__all__ = ['f']\nlimit = 3\n@overload\ndef f(a: int) -> int: ...\n@overload\ndef f(*b, c=1): ...\n@deprecated('old')\ndef g(): pass\n${CLASS}`,
  );
  expect(namespace.bindings.map(([name]) => name)).toEqual(expect.arrayContaining(['limit', 'f', 'g', 'Box']));
  expect(unpackNamespace(packNamespace(namespace, null))).toEqual(namespace);
});
