import { readFile } from 'node:fs/promises';
import treeSitter, { type Node, type Parser, type Tree } from '@vscode/tree-sitter-wasm';
import { builtPath } from '../runtime/paths';
import type { Grammar } from './grammars';

export type SyntaxNode = Node;

let runtime: Promise<void> | undefined;
const parsers = new Map<Grammar, Promise<Parser>>();
const wasm = (name: string) => readFile(builtPath('grammars', `${name}.wasm`));

async function loadParser(grammar: Grammar): Promise<Parser> {
  runtime ??= wasm('tree-sitter').then((wasmBinary) => treeSitter.Parser.init({ wasmBinary } as never));
  await runtime;
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(await wasm(`tree-sitter-${grammar}`)));
}

export function parserFor(grammar: Grammar): Promise<Parser> {
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar));
  return parsers.get(grammar)!;
}

/** Parses a text and hands the tree to `read`. The tree lives in WebAssembly memory: keep no node past the call. */
export async function withTree<T>(grammar: Grammar, text: string, read: (tree: Tree) => T): Promise<T> {
  const tree = (await parserFor(grammar)).parse(text)!;
  try {
    return read(tree);
  } finally {
    tree.delete();
  }
}
