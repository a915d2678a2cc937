// Plants one-off changes in files that would otherwise fold whole.
import { expect, test } from 'vitest';
import { folded, numbersOf, randomBelow } from '../../../../fixtures/folds';

// A line starts with `-` if it is only old, `+` if it is only new, and then with `c` if it is a simple statement.
const script = (name, type) => [
  '- // The first words.',
  '+ // Other words.',
  ' cconst lib = require("lib");',
  '+cconst extra = require("node:os");',
  '+cconst more = require("node:url");',
  `-cconst version${type} = "1.2.3";`,
  `+cconst version${type} = "1.2.4";`,
  '  /**',
  `-  * Old text about ${name}.`,
  `+  * New text about ${name}.`,
  '   */',
  `  function ${name}(input${type}, options${type}) {`,
  ` c  guard(input, "${name}");`,
  `-c  const first = lib.oldCall(input.${name}, options);`,
  `+c  const first = lib.current.run(input.${name}, options, extra);`,
  `-c  const second = lib.oldCall(options.${name}, input);`,
  `+c  const second = lib.current.run(options.${name}, input, extra);`,
  ' c  audit(first, second);',
  '-c  log(first,second); // before',
  '+c  log(first, second); // after',
  ' c  finish(second, options);',
  '  }',
];

const python = (name) => [
  '- """The first words."""',
  '+ """Other words."""',
  ' cimport lib',
  '+cimport extra',
  '+cimport more',
  '-cversion = str("1.2.3")',
  '+cversion = str("1.2.4")',
  `  def ${name}(value, options):`,
  '      """',
  `-     Old text about ${name}.`,
  `+     New text about ${name}.`,
  '      """',
  ` c    guard(value, "${name}")`,
  `-c    first = cast(lib.InputType['${name}Args'], value)`,
  `+c    first = cast(Union['${name}Args', '${name}ArgsDict'], value)`,
  `-c    second = cast(lib.InputType['${name}Spec'], options)`,
  `+c    second = cast(Union['${name}Spec', '${name}SpecDict'], options)`,
  ' c    audit(first, second)',
  '-c    log(first,second)  # before',
  '+c    log(first, second)  # after',
  ' c    finish(second, options)',
];

const TEMPLATES = { js: (name) => script(name, ''), ts: (name) => script(name, ': any'), py: python };
const sideOf = (lines, sign) => lines.filter((line) => line[0] === ' ' || line[0] === sign);
const textOf = (lines) => `${lines.map((line) => line.slice(2)).join('\n')}\n`;

/** Each changes `lines` at a statement, and returns the lines from 1 of which one must be read, or null if it cannot. */
const PLANTS = {
  statement: (lines, at, id) => lines.splice(at, 0, lines[at].replace(/^(..\s*).*/, `$1planted${id}()`)) && [at + 1],
  statementBelow: (lines, at, id) =>
    lines.splice(at + 1, 0, lines[at].replace(/^(..\s*).*/, `$1planted${id}()`)) && [at + 2],
  argument: (lines, at, id) =>
    lines[at].includes('(') ? (lines[at] = lines[at].replace('(', `(planted${id}, `)) && [at + 1] : null,
  sameLine: (lines, at, id) => (lines[at] = lines[at].replace(/^(..\s*)/, `$1planted${id}(); `)) && [at + 1],
  deletion: (lines, at) => lines.splice(at, 1) && [],
  lostArgument: (lines, at) =>
    /, \w+\)/.test(lines[at]) ? (lines[at] = lines[at].replace(/, \w+\)/, ')')) && [at + 1] : null,
  swap: (lines, at) =>
    lines[at + 1]?.[1] === 'c' && lines[at][2].trim().length === lines[at + 1][2].trim().length
      ? lines.splice(at, 2, lines[at + 1], lines[at]) && []
      : null,
};

test('1,000 one-off insertions, deletions and reorderings all land in toRead', async () => {
  const random = randomBelow(5);
  const pick = (list) => list[random(list.length)];
  const missed = [];
  for (let planted = 0; planted < 1000;) {
    const [files, expected, untouched] = [{}, new Map(), []];
    for (const [extension, template] of Object.entries(TEMPLATES)) {
      // One plant of each kind in each language, or the same deletion made often would be a repeated edit in its own right.
      for (const [index, kind] of [null, null, null, null, ...Object.keys(PLANTS)].entries()) {
        const path = `${extension}/${'abcdefghijk'[index]}.${extension}`;
        const lines = template(`name${index}`);
        const after = sideOf(lines, '+');
        const statements = [...after.keys()].filter((at) => after[at][1] === 'c');
        while (kind && !expected.has(path)) {
          const lineNumbers = PLANTS[kind](after, pick(statements), planted + expected.size);
          if (lineNumbers) expected.set(path, lineNumbers);
        }
        if (!kind && index > 0 && extension !== 'ts') untouched.push(path);
        files[path] = [textOf(sideOf(lines, '-')), textOf(after)];
      }
    }
    const result = await folded(files);
    expect(result.degraded).toEqual([]);
    expect(untouched.flatMap(result.toRead)).toEqual([]);
    for (const [path, lineNumbers] of expected) {
      const read = numbersOf(result.file(path).toRead.new);
      if (result.toRead(path).length === 0 || !lineNumbers.every((line) => read.includes(line)))
        missed.push(files[path][1]);
    }
    planted += expected.size;
  }
  expect(missed).toEqual([]);
}, 120_000);
