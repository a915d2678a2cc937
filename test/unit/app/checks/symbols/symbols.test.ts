import { expect, test } from 'vitest';
import { readFilesOf } from '../../../../../app/checks/read-files';
import { diffOf } from '../../../../../app/core/diff/pair';
import { holderOf } from '../../../../../app/model/roles';
import { comparing } from '../../../../fixtures/engine';
import { folded } from '../../../../fixtures/folds';
import { folderOf } from '../../../../fixtures/scratch';

const told = ({ symbols }) =>
  symbols.map(({ change, kind, name, otherFile }) => [change, kind, name, otherFile].filter(Boolean).join(' '));

test.each([
  ['a.js', (n) => `class Client {\n  send() {\n    return ${n};\n  }\n}\n`, 'Client.send', [2, 4]],
  ['a.py', (n) => `class Client:\n    def send(self):\n        return ${n}\n`, 'Client.send', [2, 3]],
  ['a.go', (n) => `package a\nfunc (c *Client) Send() int {\n\treturn ${n}\n}\n`, 'Client.Send', [2, 4]],
  ['a.rs', (n) => `impl Client {\n    fn send() -> u8 {\n        ${n}\n    }\n}\n`, 'Client.send', [2, 4]],
  ['A.java', (n) => `class Client {\n  int send() {\n    return ${n};\n  }\n}\n`, 'Client.send', [2, 4]],
  ['a.rb', (n) => `class Client\n  def send\n    ${n}\n  end\nend\n`, 'Client.send', [2, 4]],
])('%s names the method that changed', async (path, text, name, lines) => {
  const { file } = await folded({ [path]: [text(1), text(2)] });
  expect(file(path).symbols).toEqual([{ name, kind: 'method', change: 'changed', old: lines, new: lines }]);
});

const fn = (name, indent = '', value = name) =>
  [`def ${name}():`, `    first("${value}")`, `    return ${name}_result`, '']
    .map((line) => line && indent + line)
    .join('\n');

test('symbols come, go and move, also between files, and a changed comment changes none', async () => {
  const { file } = await folded({
    'a.py': [
      `LIMIT = 1\n${fn('stays')}${fn('leaves')}${fn('goes')}${fn('edited')}`,
      `LIMIT = 2\n${fn('stays')}    # why\n`,
    ],
    'b.py': ['import a\n', `import a\n${fn('leaves')}${fn('edited', '', 'other')}`],
    'c.py': [fn('deeper'), `if ready:\n${fn('deeper', '    ')}`],
  });
  expect(told(file('a.py'))).toEqual([
    'changed constant LIMIT',
    'moved function leaves b.py',
    'removed function goes',
    'removed function edited',
  ]);
  expect(told(file('b.py'))).toEqual(['moved function leaves a.py', 'added function edited']);
  expect(told(file('c.py'))).toEqual(['moved function deeper']);
  // A move is told, and still to read.
  expect(file('b.py').toRead.new).toEqual([[2, 7]]);
});

test('indenting the inside of a string is a change, not a move', async () => {
  const { file } = await folded({
    'a.py': ['def f():\n    return """\nx"""\n', 'if a:\n  def f():\n      return """\n  x"""\n'],
  });
  expect(told(file('a.py'))).toEqual(['changed function f']);
});

test('overloads are told apart', async () => {
  const method = (type, value) => `  int f(${type} a) {\n    return ${value};\n  }\n`;
  const { file } = await folded({
    'A.java': [`class A {\n${method('int', 1)}}\n`, `class A {\n${method('long', 2)}${method('int', 1)}}\n`],
  });
  expect(file('A.java').symbols).toEqual([{ name: 'A.f', kind: 'method', change: 'added', old: null, new: [2, 4] }]);
});

const imports = (count) => Array.from({ length: count }, (_, at) => `import m${at}\n`).join('');

test.each([
  ['lies in one symbol', fn('a'), fn('a', '', 'other'), 'a'],
  ['lies mostly in its second symbol', fn('a'), `${fn('a').replace('a_result', 'other')}${fn('b')}`, 'b'],
  ['is mostly imports', `${imports(1)}${fn('a')}`, `${imports(9)}${fn('a', '', 'other')}`, undefined],
])('a hunk that %s is named to match', async (_, before, after, name) => {
  const holder = await comparing(folderOf({ 'a.py': before }), folderOf({ 'a.py': after }), async (comparison) => {
    const [{ pair, roles }] = await readFilesOf(comparison);
    return holderOf(roles.scopes, diffOf(pair).changes);
  });
  expect(holder).toBe(name);
});
