// Reads the languages that have no reader of their own.
import { readFile } from 'node:fs/promises';
import treeSitter, { type Node, type Parser } from '@vscode/tree-sitter-wasm';
import { onceEach } from '../model/once';
import { builtPath } from '../platform/paths';
import type { Sketch } from './calls/sketch';
import type { DefinitionKind, Named } from './definitions';
import type { Grammar } from './grammars';
import { CODE, COMMENT, type Kinds, LITERAL } from './kinds';
import { NO_PARSE, type Reading, UNKNOWN_SYNTAX } from './language';
import type { Region } from './regions';

/** It lives in WebAssembly memory: keep none past the reading. */
export type SyntaxNode = Node;

export interface GrammarRules {
  grammar: Grammar;
  /** Types of the grammar's nodes. Whatever lies inside a literal is part of it. */
  comments: string[];
  literals: string[];
  definitions: Record<string, DefinitionKind>;
  /** For the definitions that have no plain `name` field. */
  nameOf?(node: SyntaxNode): string | undefined;
  /** For a text with errors: the same with its newer syntax put as the grammar knows it. Every position stays. */
  respell?(text: string, root: SyntaxNode): string;
  sketches(text: string, root: SyntaxNode, kinds: Kinds): Sketch[];
  regions?(root: SyntaxNode): Region[];
  /** What the file declares, for the language's `api`. */
  outline?(text: string, kinds: Kinds): unknown;
  /** Corrects the kinds that the grammar gave. Returns the reason if they are not certain. */
  refine?(text: string, kinds: Kinds, root: SyntaxNode): string | null;
}

let runtime: Promise<void> | undefined;
const wasm = (name: string) => readFile(builtPath('grammars', `${name}.wasm`));

const parserOf = onceEach(async (grammar: Grammar): Promise<Parser> => {
  runtime ??= wasm('tree-sitter').then((wasmBinary) => treeSitter.Parser.init({ wasmBinary } as never));
  await runtime;
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(await wasm(`tree-sitter-${grammar}`)));
});

export const nodesOf = (root: SyntaxNode, types: string[]): SyntaxNode[] =>
  (root.descendantsOfType(types) as SyntaxNode[]).filter((node) => node.isNamed);

/** A text that is cut short or mangled hardly ever has its brackets in pairs, and every quote in a literal. */
function isWhole(text: string, kinds: Kinds): boolean {
  const expected: string[] = [];
  for (const { index, 0: sign } of text.matchAll(/[()[\]{}"`]/g)) {
    if (kinds[index] !== CODE) continue;
    if ('([{'.includes(sign)) expected.push(')]}'['([{'.indexOf(sign)]!);
    else if (expected.pop() !== sign) return false;
  }
  return expected.length === 0;
}

function readTree(text: string, root: SyntaxNode, rules: GrammarRules): Reading {
  const kinds = new Uint8Array(text.length);
  const definitions: Named[] = [];
  let covered = 0;
  for (const node of nodesOf(root, [...rules.comments, ...rules.literals, ...Object.keys(rules.definitions)])) {
    const { type, startIndex: start, endIndex: end } = node;
    const kind = rules.definitions[type];
    if (kind) {
      const name = rules.nameOf?.(node) ?? node.childForFieldName('name')?.text;
      if (name) definitions.push({ name, kind, start, end });
    } else if (start >= covered) kinds.fill(rules.comments.includes(type) ? COMMENT : LITERAL, start, (covered = end));
  }
  // Ruby closes its blocks with a word, so its brackets prove nothing.
  const fault = () => (rules.grammar !== 'ruby' && isWhole(text, kinds) ? UNKNOWN_SYNTAX : NO_PARSE);
  const doubt = root.hasError ? fault() : (rules.refine?.(text, kinds, root) ?? null);
  return {
    kinds,
    doubt,
    definitions,
    regions: rules.regions?.(root) ?? [],
    sketches: rules.sketches(text, root, kinds),
    outline: rules.outline?.(text, kinds) ?? null,
  };
}

export async function readByGrammar(text: string, rules: GrammarRules): Promise<Reading> {
  const parser = await parserOf(rules.grammar);
  let tree = parser.parse(text)!;
  try {
    const older = tree.rootNode.hasError && rules.respell?.(text, tree.rootNode);
    if (older && older !== text) {
      tree.delete();
      tree = parser.parse(older)!;
    }
    return readTree(text, tree.rootNode, rules);
  } finally {
    tree.delete();
  }
}
