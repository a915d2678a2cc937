// Changes to the JavaScript parser's code, for V8's sake. No result depends on them.

/** It adds a node's start and end later, so V8 keeps them in a second object. Naming them at once halves a tree. */
const withRoomForOffsets = (code: string) => code.replace(/\{\s*type: '[A-Z]\w+'/g, '$&, start: 0, end: 0');

/** A parser changes its shape at the end of a text. One that is kept there lets optimised code outlast a collection. */
const withKeptParser = (code: string) =>
  code.replace('const parser = new Parser(', "parseSource.kept ??= new Parser(''); $&");

/** After one read past the end of a text, V8 calls a function for every character. */
const readingWithinText = (code: string) =>
  code.replace(
    /((?:parser\.)?source)\.charCodeAt\(\+\+parser\.index\)/g,
    '(++parser.index < parser.end ? $1.charCodeAt(parser.index) : NaN)',
  );

/** What it clones is a name or a string, which holds no other node. */
const withPlainClones = (code: string) => code.replaceAll('structuredClone(original)', '({ ...original })');

const finisher = (_: unknown, index: number) => `
function finishNode${index}(parser, node, start, end) {
  const { ranges, loc } = parser.options;
  if (loc || !ranges || ranges.range || !ranges.start || !ranges.end) return parser.finishNode(node, start, end);
  node.start = start.index;
  node.end = end ? end.index : parser.startIndex;
  return node;
}`;

/** One function finishes nodes of every shape, which is slow. Each of its callers gets one of its own. */
function withOwnFinishers(code: string): string {
  let length = 0;
  const calling = code.replaceAll('parser.finishNode(', () => `finishNode${length++}(parser, `);
  return calling + Array.from({ length }, finisher).join('');
}

const CHANGES = [withRoomForOffsets, withKeptParser, readingWithinText, withPlainClones, withOwnFinishers];

export function fasterMeriyah(code: string): string {
  return CHANGES.reduce((before, change) => {
    const after = change(before);
    if (after === before) throw new Error(`${change.name} no longer applies to this version of meriyah`);
    return after;
  }, code);
}
