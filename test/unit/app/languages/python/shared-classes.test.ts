import fc from 'fast-check';
import { expect, test } from 'vitest';
import { packDefinitions } from '../../../../../app/languages/definitions';
import { lineFinder } from '../../../../../app/languages/positions';
import { readPython } from '../../../../../app/languages/python/read';
import { packRegions } from '../../../../../app/languages/regions';

function read(text, isStub = false) {
  const { kinds, doubt, definitions, regions, sketches, outline } = readPython(text, lineFinder(text), isStub);
  return {
    kinds: kinds.join(''),
    doubt,
    definitions: packDefinitions(definitions, lineFinder(text)),
    regions: packRegions(regions),
    calls: sketches.map(({ calls }) => calls.map(({ start }) => start)),
    outline,
  };
}

function readAfter(before, text, isStub) {
  read('');
  read(before);
  return read(text, isStub);
}

const classOf = (name, base = 'Base', more = '') => `class ${name}(${base}):
    """${'A box. '.repeat(30)}"""
    size: int  # in metres
    def open(self, wide: bool = False) -> None:
        'Opens it.'
        self.lid = f"{wide}"
${more}    last = 1
`;
const [BOX, BAG] = [classOf('Box'), classOf('Bag', 'Row')];
const meaningIn = ({ outline }, name) => new Map(outline.bindings).get(name).meaning;

test('a class that is the same in the next module is not read again', () => {
  read('');
  const first = read(`\n${BOX}${BAG}`);
  const second = read(`import os\n${BAG.replace('False', 'True')}${BOX}`);
  expect(meaningIn(second, 'Box')).toBe(meaningIn(first, 'Box'));
  expect(meaningIn(second, 'Bag')).not.toEqual(meaningIn(first, 'Bag'));
});

test.each([
  ['has moved', `import os\n\n${BOX}`],
  ['has another member', `\n${BOX}    def close(self): pass\n`],
  ['has another member after a comment', `\n${BOX}# so\n\n    more = 2\n`],
  ['has another default', `\n${BOX.replace('False', 'True')}`],
  ['stands in a branch', `if new:\n${BOX.replace(/^(?=.)/gm, '    ')}`],
  ['has a decorator', `\n@magic\n${BOX}`],
  ['lies in a string', `text = '''\n${BOX}'''\n`],
  ['opens a string', `text = """\n${BOX}"""\n`],
  ['lies in brackets', `f(\n${BOX})\n`],
  ['is defined twice', `\n${BOX}${BOX}`],
  ['has become a type', `class Base(TypedDict):\n    a: int\n${BOX}`],
  ['has its docstring read', `\n${BOX}run(Box.__doc__)\n`],
  ['stands beside a capable call', `\n${BOX}eval(text)\n`],
  ['stands beside a hook', `\n${BOX}def __getattr__(name): raise AttributeError\n`],
  ['stands beside an error', `\n${BOX})\n`],
  ['is in a stub', `\n${BOX}`, true],
])('a class that %s is read the same, whichever module came before', (_, text, isStub = false) => {
  expect(readAfter(`\n${BOX}`, text, isStub)).toEqual(readAfter('', text, isStub));
});

test('code in a string that makes names counts, also in a class that both sides have', () => {
  const text = `vars(a)\n${classOf('Box', 'Base', '    run("globals().update(x)")\n')}`;
  expect(readAfter('', text).outline.makes).toBe('any');
  expect(readAfter(text, text).outline.makes).toBe('any');
});

test('no module is read differently for the one before it', () => {
  const piece = fc.constantFrom(
    ...[BOX, BAG].flatMap((each) => [each, each, each, each.trimEnd(), each.replaceAll('\n', '\r\n')]),
    classOf('Nest', 'Base', '    class Row(TypedDict):\n        a: int\n'),
    classOf('Lister', 'Base', '    __all__ = ["Row"]\n'),
    classOf('Maker', 'Base', '    globals().update(x)\n'),
    classOf('Runner', 'Base', '    def go(self): os.system(self.line)\n'),
    classOf('Teller', 'Base', '    about = __doc__\n'),
    'class Row(TypedDict):\n    a: int\n',
    '\n',
    '# note\n',
    '@final\n',
    '    x = 1\n',
    '\tx = 1\n',
    '2\n',
    '"""\n',
    '; y\n',
    'del Box\n',
    'Box = 1\n',
    'if TYPE_CHECKING:\n',
    'vars(a)\n',
    '__all__ = ["Row", "Box"]\n',
    'def __getattr__(name): return 1\n',
  );
  const edit = fc.tuple(fc.nat(6), fc.nat(1), fc.array(piece, { maxLength: 2 }));
  const property = fc.property(fc.array(piece, { maxLength: 6 }), edit, (pieces, [at, removed, added]) => {
    const [before, text] = [pieces, pieces.toSpliced(at, removed, ...added)].map((each) => `\n${each.join('')}`);
    expect(readAfter(before, text)).toEqual(readAfter('', text));
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
