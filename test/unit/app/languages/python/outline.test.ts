import { expect, test } from 'vitest';
import { lineFinder } from '../../../../../app/languages/positions';
import { packNamespace, unpackNamespace } from '../../../../../app/languages/python/outline/model';
import { readPython } from '../../../../../app/languages/python/read';

const outlineOf = (text) => readPython(text, lineFinder(text), false).outline;

const CLASS = 'class Box(Base):\n    size: int\n    def open(self, wide=False) -> None:\n        self.lid = 1\n';

test('a namespace is whole after it was packed', () => {
  const namespace = outlineOf(
    `from a import *\n__all__ = ['f']\nlimit = 3\n@overload\ndef f(a: int) -> int: ...\n@overload\ndef f(*b, c=1): ...\n@deprecated('old')\ndef g(): pass\n${CLASS}`,
  );
  expect(namespace.bindings.map(([name]) => name)).toEqual(expect.arrayContaining(['limit', 'f', 'g', 'Box']));
  expect(unpackNamespace(packNamespace(namespace, null))).toEqual(namespace);
});
