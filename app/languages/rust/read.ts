import { CODE, COMMENT, type Kinds, LITERAL, keepComments, keepSpacing } from '../kinds';
import { NO_PARSE, type Reading } from '../language';
import { countUpTo } from '../positions';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { outlineOfRust } from './outline';
import { rustSketches } from './sketch';
import { type DocLine, testLinesIn } from './doc-tests';
import { testRegionsOf } from './test-regions';

const DOC = /^\/(?:\/!|\*!|\/\/(?!\/)|\*\*(?![*/]))/;
const BETWEEN_DOCS = /^(?:(?:line|block)_comment|(?:inner_)?attribute_item)$/;
const DOCUMENTED = /_item$|^(?:(?:use|field|extern_crate)_declaration|enum_variant|macro_definition|associated_type)$/;

function docLinesOf({ text, startIndex, type }: SyntaxNode): DocLine[] {
  let start = startIndex;
  return text
    .trimEnd()
    .split('\n')
    .map((line, index) => {
      const end = start + line.length;
      const bare = index === 0 ? line.slice(3) : line.replace(/^[ \t]*\*(?!\/)/, '');
      const own = { start, end, text: type === 'block_comment' ? bare.replace(/\*\/$/, '') : bare };
      start = end + 1;
      return own;
    });
}

/** `run` is the comments and attributes that stand together, between `before` and `after`. */
function keepDocs(kinds: Kinds, run: SyntaxNode[], before: SyntaxNode | undefined, after: SyntaxNode | undefined) {
  const docs = run.filter((node) => DOC.test(node.text));
  // A macro gets documentation as strings, and may make anything of them.
  if (run[0]!.parent?.type.startsWith('token_'))
    for (const { startIndex, endIndex } of docs) keepComments(kinds, startIndex, endIndex);
  for (const mark of ['!', '/*']) {
    const own = docs.filter((node) => mark.includes(node.text[2]!));
    const lines = own.flatMap(docLinesOf);
    const isFencedByAttribute = run.some(({ type, text }) => type.endsWith('_item') && /\bdoc\s*=/.test(text));
    for (const { start, end } of isFencedByAttribute ? lines : testLinesIn(lines)) keepComments(kinds, start, end);
    // Documentation is an attribute, so in the wrong place it is an error.
    const outer = run.findIndex(
      (node) => node.type === 'attribute_item' || (DOC.test(node.text) && node.text[2] !== '!'),
    );
    const opensModule = before === undefined || (before.type === '{' && before.parent?.parent?.type === 'mod_item');
    const isInPlace =
      mark === '!'
        ? opensModule && (outer < 0 || outer > run.indexOf(own.at(-1)!))
        : DOCUMENTED.test(after?.type ?? '');
    for (const first of isInPlace ? [] : [own[0], mark === '!' ? own.at(-1) : undefined])
      if (first) keepComments(kinds, first.startIndex, first.startIndex + 3);
  }
}

/** Block comments nest. The grammar misses the one that opens in `//*`. */
function endsAsRustcSays({ text }: SyntaxNode): boolean {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/\/\*|\*\//g))
    if ((depth += mark === '/*' ? 1 : -1) === 0) return index + 2 === text.length;
  return false;
}

function refine(text: string, kinds: Kinds, root: SyntaxNode): string | null {
  if (text.includes('/*') && !nodesOf(root, ['block_comment']).every(endsAsRustcSays)) return NO_PARSE;
  const pending = [root];
  const starts = [...text.matchAll(/\/[/*][/*!]/g)].flatMap(({ index }) => (kinds[index] === COMMENT ? [index] : []));
  const hasDocs = ({ startIndex, endIndex }: SyntaxNode) =>
    countUpTo(starts, endIndex - 1) > countUpTo(starts, startIndex - 1);
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    let [run, before] = [[] as SyntaxNode[], undefined as SyntaxNode | undefined];
    for (const node of [...(parent.children as SyntaxNode[]), undefined]) {
      if (node && !node.type.endsWith('_comment') && hasDocs(node)) pending.push(node);
      if (node && BETWEEN_DOCS.test(node.type)) run.push(node);
      else {
        if (run.length > 0) keepDocs(kinds, run, before, node);
        [run, before] = [[], node];
      }
    }
  }
  // A name that touches a literal is its prefix or its suffix.
  for (const { index } of text.matchAll(/[\w#]["']|["']\w/g)) {
    if (kinds[index] === CODE && kinds[index + 1] === LITERAL) keepSpacing(kinds, index, index + 1);
    else if (kinds[index] === LITERAL) keepSpacing(kinds, index + 1, index + 2);
  }
  return null;
}

const nameOf = (node: SyntaxNode) =>
  node.type === 'impl_item' ? nodesOf(node.childForFieldName('type') ?? node, ['type_identifier'])[0]?.text : undefined;

export const readRust = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'rust',
    outline: outlineOfRust,
    sketches: rustSketches,
    comments: ['line_comment', 'block_comment'],
    literals: ['string_literal', 'raw_string_literal', 'char_literal', 'shebang'],
    definitions: {
      function_item: 'function',
      function_signature_item: 'function',
      macro_definition: 'function',
      struct_item: 'class',
      enum_item: 'class',
      union_item: 'class',
      trait_item: 'class',
      impl_item: 'class',
      type_item: 'type',
      const_item: 'constant',
      static_item: 'constant',
      mod_item: 'namespace',
    },
    nameOf,
    refine,
    regions: testRegionsOf,
  });
