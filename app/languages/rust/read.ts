// Reads Rust. The examples in its documentation are compiled as tests, and a function marked as a constructor runs unasked.
import { NEVER, type SketchRules, argumentsOf, extentOfNode, fieldText, sketcher } from '../calls/sketch';
import { CODE, COMMENT, type Kinds, LITERAL, keepComments, keepSpacing } from '../kinds';
import { NO_PARSE, type Reading } from '../language';
import { type Extent, countUpTo } from '../positions';
import type { Region } from '../regions';
import { tokenTreesOf } from '../token-trees';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { RUST_CAPABILITIES } from './capabilities';
import { outlineOfRust, usedPaths } from './outline';

export interface DocLine extends Extent {
  /** Without the comment's own marks. */
  text: string;
}

const FENCE = /```|~~~/;
const PLAIN_FENCE = /^ ?(`{3,}|~{3,})([^`~]*)$/;
/** Four spaces make a block of code, also inside a quotation or a list. */
const INDENTED_CODE = /^[>*+\-\d.) ]{0,40}(?: {4}|\t)/;

/** The lines of one item's documentation that are code, or that decide whether their neighbour is. */
function testLinesIn(lines: readonly DocLine[]): DocLine[] {
  const kept: DocLine[] = [];
  let [open, inHtml] = ['', false];
  for (const [at, line] of lines.entries()) {
    const fence = PLAIN_FENCE.exec(line.text.trimEnd());
    inHtml = !open && line.text.trim() !== '' && (inHtml || /^\s*</.test(line.text));
    // Markdown has more ways to open and close a fence than are worth telling apart.
    if (FENCE.test(line.text) && (!fence || inHtml)) return [...kept, ...lines.slice(Math.max(0, at - 1))];
    const isIndented = (other?: DocLine) => other && other.text.trim() !== '' && INDENTED_CODE.test(other.text);
    if (open || fence || isIndented(line) || isIndented(lines[at + 1])) kept.push(line);
    if (fence) open = open ? (fence[1]!.startsWith(open) && fence[2] === '' ? '' : open) : fence[1]!;
  }
  return kept;
}

/** `any(test, …)` and `not(test)` are also true outside tests. */
const ONLY_IN_TESTS = /^#!?\[(?:test|bench|cfg\((?:test|all\((?:[\w="-]+,)*test(?:,.*)?\))\))\]$/;
const BEFORE_ITEM = /^(?:attribute_item|(?:line|block)_comment)$/;

/** The items that are compiled for tests alone, each with its attributes. */
function testRegionsOf(root: SyntaxNode): Region[] {
  const regions: Region[] = [];
  for (const attribute of nodesOf(root, ['attribute_item', 'inner_attribute_item'])) {
    if (attribute.startIndex < (regions.at(-1)?.end ?? 0)) continue;
    if (!ONLY_IN_TESTS.test(attribute.text.replace(/\s/g, ''))) continue;
    let [first, last] = [attribute, attribute];
    if (attribute.type === 'inner_attribute_item') first = last = attribute.parent!;
    else {
      while (first.previousNamedSibling?.type === 'attribute_item') first = first.previousNamedSibling;
      while (BEFORE_ITEM.test(last.type) && last.nextNamedSibling) last = last.nextNamedSibling;
    }
    regions.push({ role: 'tests', start: first.startIndex, end: last.endIndex });
  }
  return regions;
}

const MAX_WILDCARDS = 20;
const CONSTRUCTOR = /#\[(?:ctor|static_init)\b[^\]]{0,80}\]\s{0,80}(?:#\[[^\]]{0,80}\]\s{0,80}){0,3}$/;
/** The loader calls the functions whose addresses stand in these sections. */
const START_SECTION = /"(?:\.init_array|\.ctors|\.CRT\$XCU|__DATA,__mod_init_func)[^=]{0,300}=\s{0,80}(\w+)/g;
const PATH_AT_END = /(?<![\w.:])(?:\w{1,60}::){0,8}\w{1,60}$/;

function rulesFor(text: string, root: SyntaxNode, kinds: Kinds): SketchRules {
  const uses = nodesOf(root, ['use_declaration'])
    .flatMap((node) => node.childForFieldName('argument') ?? [])
    .flatMap((node) => usedPaths(tokenTreesOf(node.text, kinds.subarray(node.startIndex, node.endIndex))))
    .map(({ name, target }) => [name, target.join('::')] as const);
  const paths = new Map(uses);
  const wildcards = uses.flatMap(([name, path]) => (name === '*' ? `${path}::` : [])).slice(0, MAX_WILDCARDS);
  const started = new Set(Array.from(text.matchAll(START_SECTION), ([, name]) => name));
  const before = ({ startIndex }: SyntaxNode) => text.slice(Math.max(0, startIndex - 200), startIndex);
  function namesOf(callee: string): string[] {
    if (/\bOpenOptions::/.test(callee) && callee.endsWith('.open')) return ['std::fs::OpenOptions::open'];
    const [, first, rest = ''] = /^(?:::)?(\w+)(::[\w:]+)?$/.exec(callee) ?? [];
    if (first === undefined) return [];
    if (paths.has(first)) return [paths.get(first) + rest];
    return ['', ...wildcards].map((prefix) => prefix + first + rest);
  }
  const site = (callee: string) => ({ callee: /^\w+$/.test(callee) ? callee : null, names: () => namesOf(callee) });
  return {
    bodies: {
      function_item(node) {
        const name = fieldText(text, node, 'name');
        return { runs: started.has(name) || CONSTRUCTOR.test(before(node)) ? 'at-once' : 'by-name', name };
      },
      // Their values are computed on first use, if not by the compiler.
      static_item: () => NEVER,
      const_item: () => NEVER,
      macro_definition: () => NEVER,
      macro_invocation: (_, outer) => (outer ? null : NEVER),
    },
    bindings: {
      let_declaration: ['pattern', 'value'],
      let_condition: ['pattern', 'value'],
      for_expression: ['pattern', 'value'],
      assignment_expression: ['left', 'right'],
      static_item: ['name', 'value'],
      const_item: ['name', 'value'],
    },
    calls: {
      call_expression: (node) => ({
        ...site(fieldText(text, node, 'function')),
        values: argumentsOf(node, /^closure/),
      }),
      // The grammar leaves a macro's arguments as tokens.
      token_tree(node) {
        const callee = text[node.startIndex] === '(' && PATH_AT_END.exec(before(node))?.[0];
        return callee
          ? { ...site(callee), start: node.startIndex - callee.length, values: [extentOfNode(node)] }
          : null;
      },
    },
  };
}

const rustSketches = sketcher(RUST_CAPABILITIES, rulesFor);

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

/** What Rust 2024 puts before the items of an `unsafe extern` block. */
const SAFETY = /\b(?:safe(?=\s+(?:fn|static)\b)|unsafe(?=\s+static\b))/g;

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
    respell: (text) => text.replace(SAFETY, (word) => ' '.repeat(word.length)),
    refine,
    regions: testRegionsOf,
  });
