import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parserFor } from '../../../../app/syntax/parser';
import { Reparser } from '../../../../app/syntax/reparser';

/** Lines whose meaning depends on those around them. */
const LINES = {
  typescript: ['a = "é😀";', 'b()', '/*', '// */', 'c = `', '// `', '/d/g', '+ e', 'if (f)', '{ g }', '\r', ''],
  python: ['a = "é😀"', 'if b:\n  c()', '  d()', 'e = """', '# """', '# f', '  # g', 'h = 1 + \\', '2', '\r', ''],
};

const shapeOf = (node) => [node.type, node.startIndex, node.endIndex, node.startPosition, node.children.map(shapeOf)];
const read = (tree) => (tree.rootNode.hasError ? null : shapeOf(tree.rootNode));

test.each(Object.keys(LINES))(
  'a %s text parsed after its other version has the tree that it has alone',
  async (grammar) => {
    const parser = await parserFor(grammar);
    const lines = fc.array(fc.tuple(fc.constantFrom(...LINES[grammar]), fc.constantFrom(0, 1, 2, 2, 2)), {
      maxLength: 8,
    });
    const reparser = new Reparser();
    let valid = 0;
    fc.assert(
      fc.property(lines, fc.constantFrom('', 'z'), (all, last) => {
        const [before, after] = [0, 1].map(
          (other) => all.flatMap(([line, side]) => (side === other ? [] : `${line}\n`)).join('') + last,
        );
        const alone = reparser.parse(parser, 'alone', after, read);
        reparser.close();
        if (reparser.parse(parser, 'file', before, read) && alone && before !== after) valid++;
        expect(reparser.parse(parser, 'file', after, read)).toEqual(alone);
      }),
      { numRuns: 3000, seed: 1 },
    );
    expect(valid).toBeGreaterThan(300);
  },
);
