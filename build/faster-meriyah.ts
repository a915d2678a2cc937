// Changes to the JavaScript parser's code, for V8's sake. They change no tree, but cost the options `loc` and `lexical`.

/** It adds a node's start and end later, so V8 keeps them in a second object. Naming them at once halves a tree. */
const withRoomForOffsets = (code: string) => code.replace(/\{\s*type: '[A-Z]\w+'/g, '$&, start: 0, end: 0');

/** V8 drops optimised code with the last object of a shape that it uses, so one parser is kept. */
const withKeptParser = (code: string) =>
  code.replace('const parser = new Parser(', "parseSource.kept ??= new Parser(''); $&");

const UNITS_OF = `
const SPARE = Buffer.allocUnsafeSlow(1 << 22);
function unitsOf(text) {
  const length = text.length + 16;
  const memory = 2 * length <= SPARE.length ? SPARE : Buffer.allocUnsafeSlow(2 * length);
  memory.write(text, 'utf16le');
  return new Uint16Array(memory.buffer, 0, length).fill(0, text.length);
}`;

/** An array is read faster than a string. Past the end it gives 0, where a NaN would slow every later read. */
const readingUnits = (code: string) =>
  code
    .replace('this.currentChar = source.charCodeAt(0);', 'this.currentChar = (this.units = unitsOf(source))[0];')
    .replace(/(?:parser\.)?\bsource\.charCodeAt\(([^()]+|\([^()]+\))\)/g, 'parser.units[$1]');

/** What it clones is a name or a string, which holds no other node. */
const withPlainClones = (code: string) => code.replaceAll('structuredClone(original)', '({ ...original })');

/** It makes an object of offset, line and column for the start of every node. An error then names the offset. */
const withOffsetsAsPositions = (code: string) =>
  code
    .replace(/\{\s*index: ([\w. +]+),\s*line: [\w.]+,\s*column: [\w.]+,?\s*\}/g, '$1')
    .replace(/\b(start|end|strictReservedRange\[0\])\.index\b/g, '$1')
    .replace(/const message = '\[' \+ start\.line .*/, 'const message = `${description}, at character ${start + 1}`;');

const ADD_TO = `
function addTo(list, item) {
  switch (list.length) {
    case 0: return [item];
    case 1: return [list[0], item];
    case 2: return [list[0], list[1], item];
    default: list.push(item); return list;
  }
}`;
const LIST_PARSER =
  /^function parse(?:Arguments|Block|FunctionBody|FormalParametersOrFormalList|MethodFormals|VariableDeclarationList|SequenceExpression|ArrayExpressionOrPattern)\(.*?^\}/gms;

/** The first `push` makes room for 17 items, and most lists have one or two. */
const withShortLists = (code: string) =>
  code.replace(LIST_PARSER, (parser) =>
    parser
      .replace(/const (args|body|params|list|expressions|elements) = \[/, 'let $1 = [')
      .replace(/\b(args|body|params|list|expressions|elements)\.push\(/g, '$1 = addTo($1, '),
  );

const KEYWORD_KEYS = `
const keywordKey = (text, start, end) =>
  ((text.charCodeAt(start) & 31) << 9) | ((text.charCodeAt(end - 1) & 31) << 4) | (end - start);
const mayBeKeyword = new Uint8Array(1 << 14);
for (const keyword of descKeywordTable.keys()) mayBeKeyword[keywordKey(keyword, 0, keyword.length)] = 1;`;

/** Looking a name up among the keywords hashes it. Its length and its two ends rule most names out. */
const withKeywordFilter = (code: string) =>
  code.replace(
    'length > maxKeywordLength',
    '$& || !mayBeKeyword[keywordKey(parser.source, parser.tokenIndex, parser.index)]',
  );

/** It adds a template's characters to a string one at a time, and each makes an object. */
const withTemplateRuns = (code: string) =>
  code.replace(
    /(ret \+= String\.fromCodePoint\(char\);)(\s*\}\s*if \(parser\.index >= parser\.end\)\s*parser\.report\(17\))/,
    '$1 ret += skipTemplateRun(parser); $2',
  );

const SKIP_TEMPLATE_RUN = String.raw`
const TEMPLATE_RUN = /[^\x60$\\\r]*/y;
function skipTemplateRun(parser) {
  const start = (TEMPLATE_RUN.lastIndex = parser.index + 1);
  TEMPLATE_RUN.test(parser.source);
  parser.index = TEMPLATE_RUN.lastIndex - 1;
  return parser.source.slice(start, parser.index + 1);
}`;

const finisher = (_: unknown, index: number) => `
function finishNode${index}(parser, node, start, end) {
  if (parser.options.ranges.range) return parser.finishNode(node, start, end);
  node.start = start;
  node.end = end ?? parser.startIndex;
  return node;
}`;

/** One function finishes nodes of every shape, which is slow. Each of its callers gets one of its own. */
function withOwnFinishers(code: string): string {
  let length = 0;
  const calling = code.replaceAll('parser.finishNode(', () => `finishNode${length++}(parser, `);
  return calling + Array.from({ length }, finisher).join('');
}

const CHANGES = [
  withRoomForOffsets,
  withKeptParser,
  readingUnits,
  withPlainClones,
  withOffsetsAsPositions,
  withShortLists,
  withKeywordFilter,
  withTemplateRuns,
  withOwnFinishers,
];

export function fasterMeriyah(code: string): string {
  const changed = CHANGES.reduce((before, change) => {
    const after = change(before);
    if (after === before) throw new Error(`${change.name} no longer applies to this version of meriyah`);
    return after;
  }, code);
  return [changed, UNITS_OF, ADD_TO, KEYWORD_KEYS, SKIP_TEMPLATE_RUN].join('');
}
