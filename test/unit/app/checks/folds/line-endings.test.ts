import { expect, test } from 'vitest';
import { folded } from '../../../../fixtures/folds';

const lines = Array.from({ length: 200 }, (_, index) => `call(${index});\n`).join('');
const crlf = (text) => text.replaceAll('\n', '\r\n');

test.each(['a.php', 'a.txt', 'a.js', 'a.py', 'a.c'])(
  '%s leaves its one real edit to read, either way',
  async (path) => {
    const edited = lines.replace('call(7)', 'evil(7)');
    for (const texts of [
      [lines, crlf(edited)],
      [crlf(lines), edited],
    ]) {
      const { toRead, file } = await folded({ [path]: texts });
      expect(toRead(path)).toEqual(['-call(7);', '+evil(7);']);
      expect(file(path).folded).toEqual({ formatting: 398 });
    }
  },
);

test.each([
  ['a.sh', 'a\nb\n', 4],
  ['Makefile', 'a:\n\tb\n', 4],
  ['tool', '#!/bin/sh\nb\n', 4],
  ['a.py', '#!/usr/bin/env python\nb()\n', 2],
  ['a.php', "<?php // it's\n$a = 'x\ny';\n$b = <<<END\nz\nz\nEND;\nc();\n", 6],
])('in %s, the endings that change what it does are to read', async (path, text, count) => {
  expect((await folded({ [path]: [text, crlf(text)] })).toRead(path)).toHaveLength(count);
});
