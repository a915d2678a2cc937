import { expect, test } from 'vitest';
import { folded, manyFiles } from '../../../../fixtures/folds';

const NAMES = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];
const summary = ({ repeats }) =>
  repeats.map(({ rule, members, odd }) => [rule.old, rule.new, members.length, odd.map(({ path }) => path)]);

test('slots are filled from the old text, and a departure is the odd one out', async () => {
  const line = (index, type) => `def f(${NAMES[index]}: ${index % 2 ? `List[${type}]` : type} = None): pass\n`;
  const result = await folded(
    manyFiles(6, 'py', (index) => {
      const name = `${NAMES[index]}Args`;
      return [
        line(index, `lib.InputType['${name}']`),
        line(index, `Union['${name}', '${index === 4 ? 'Evil' : name}Dict']`),
      ];
    }),
  );
  expect(summary(result)).toEqual([["lib.InputType['$1']", "Union['$1', '$1Dict']", 5, ['m4.py']]]);
  expect(result.totals).toMatchObject({ toRead: 4, filesToRead: 2 });
  expect(result.toRead(result.repeats[0].example.path)).toHaveLength(2);
});

test.each([
  ['carried whole', (items) => `send(${items.join(', ')});`, (items) => `post(context, [${items.join(', ')}]);`],
  [
    'rewritten item by item',
    (items) => `send(${items.join(', ')});`,
    (items) => `send({\n${items.map((item) => `"${item}": args.${item}`).join(',\n')}\n});`,
  ],
  [
    'wrapped item by item',
    (items) => `x = [${items.join(', ')}];`,
    (items) => `x = [${items.map((item) => `wrap(${item})`).join(', ')}];`,
  ],
])('a list of any length, %s, is one rule', async (_, before, after) => {
  const files = manyFiles(6, 'js', (index) => [before, after].map((write) => `${write(NAMES.slice(0, index + 1))}\n`));
  files['m5.js'][1] = files['m5.js'][1].replace(/delta(?!")/, 'secret');
  const result = await folded(files);
  expect(result.repeats.map(({ members }) => members.length)).toEqual([5]);
  expect(result.toRead('m5.js').join()).toContain('secret');
});

test('arguments copied from elsewhere in the old file must be copied exactly', async () => {
  const make = (index) => {
    const call = (verb, keys) =>
      `  return rt.${verb}("pkg:get${NAMES[index]}", {\n${keys.map((key) => `    "${key}": args.${key},\n`).join('')}  }, opts);\n`;
    const keys = NAMES.slice(0, index + 1);
    const file = (body) =>
      `function get${NAMES[index]}(args, opts) {\n${call('invoke', keys)}}\nfunction output(args, opts) {\n${body}}\n`;
    const copied = [keys, keys, keys, keys.slice(1), keys.toReversed(), keys][index];
    const rewritten = call('invokeOutput', copied).replace('args.foxtrot', 'args.alpha');
    return [file(`  return wrap(args).apply((a) => get${NAMES[index]}(a, opts));\n`), file(rewritten)];
  };
  const { repeats, toRead } = await folded(manyFiles(6, 'js', make));
  expect(repeats).toMatchObject([{ sources: ['$1 is what follows rt.invoke( in the old file'] }]);
  expect(NAMES.map((_, index) => toRead(`m${index}.js`).length > 0)).toEqual([true, false, false, true, true, true]);
});

test('arguments are found in the old file whatever spacing and comments stand among them', async () => {
  const make = (index) => {
    const name = NAMES[index];
    const first = `rt.invoke( /* ${name}.id */ ${name}.id, // why\n  ${name}.size /* last */\n);\nkeep();\n`;
    return [`${first}later(wrap);\n`, `${first}rt.again(${name}.id, ${name}.size);\n`];
  };
  const { repeats } = await folded(manyFiles(4, 'js', make));
  expect(repeats).toMatchObject([
    { sources: ['$1 is what follows rt.invoke( in the old file'], members: { length: 4 } },
  ]);
});

test('lines that are always added together are one group, and only in their usual place', async () => {
  const result = await folded(
    manyFiles(5, 'py', (index) => [
      `import a\nimport b\nimport c\n${NAMES[index]}()\n`,
      index === 4
        ? `import sys\nimport a\nimport b\nimport c\n${NAMES[index]}()\n`
        : `import a\nimport sys\nimport b\nimport c\nif sys.new:\n    go()\n${NAMES[index]}()\n`,
    ]),
  );
  expect(summary(result)).toEqual([['', 'import sys\n⋯\nif sys.new:\n    go()', 4, ['m4.py']]]);
});

test('reordered statements are to read and marked as moved, however often', async () => {
  const result = await folded(manyFiles(4, 'js', () => ['check();\nrun();\nend();\n', 'run();\ncheck();\nend();\n']));
  expect([result.totals.toRead, result.repeats]).toEqual([8, []]);
  expect(result.file('m3.js').moved).toEqual(result.file('m3.js').toRead);
});

test.each([
  ['swapped arguments', 'js', () => ['copy(source, target);\n', 'copy(target, source);\n']],
  ['indentation', 'py', () => ['if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n']],
  ['different strings', 'js', (index) => [`get("${index}.old");\n`, `get("${NAMES[index]}.new");\n`]],
  ['different removed calls', 'js', (index) => [`a();\n${NAMES[index]}();\n`, 'a();\n']],
  [
    'flags of different names',
    'js',
    (index) => [`f({ ${NAMES[index]}: true });\n`, `f({ ${NAMES[index]}: false });\n`],
  ],
  ['minified code', 'js', () => [`${'a();'.repeat(400)}before();\n`, `${'a();'.repeat(400)}after();\n`]],
])('%s form no group', async (_, extension, make) => {
  expect((await folded(manyFiles(4, extension, make))).folds).toEqual([{ kind: 'version', lines: 2 }]);
});

test('an example in prose or in a string cannot stand for code', async () => {
  const result = await folded({
    'a.md': ['a\n', 'a\nevil();\n'],
    'b.js': ['x = `\n`;\n', 'x = `\nevil();\n`;\n'],
    'c.js': ['a();\n', 'a();\nevil();\n'],
  });
  expect(result.toRead('c.js')).toEqual(['+evil();']);
});

test('a line with a finding is to read, however often it repeats', async () => {
  const result = await folded(manyFiles(4, 'js', () => ['a();\n', 'a();\nrequire("child_process").exec(command);\n']));
  const flagged = result.findings
    .flatMap(({ places }) => places)
    .filter(({ path, line }) => path?.endsWith('.js') && line !== null);
  expect(flagged.length).toBeGreaterThan(1);
  for (const { path, side, line } of flagged) expect(result.file(path).toRead[side]).toEqual([[line, line]]);
});
