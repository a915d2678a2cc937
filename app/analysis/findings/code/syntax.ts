import { type SyntaxNode, withTree } from '../../../syntax/parser';
import type { Code, Dialect } from './code-file';

/** Parses code as its interpreter would split it: Python ends a line, and so a comment, at a lone CR. */
export function readCode<T>({ text, dialect }: Code, read: (root: SyntaxNode) => T): Promise<T> {
  // The parser takes a NUL for the end of a comment or a string. Node does not.
  const plain = text.replaceAll('\0', ' ');
  return withTree(dialect as Dialect, dialect === 'python' ? plain.replace(/\r(?!\n)/g, '\n') : plain, (tree) =>
    read(tree.rootNode),
  );
}

export type Context = 'code' | 'string' | 'comment';

function contextOf(start: SyntaxNode | null): Context {
  for (let node = start, depth = 0; node && depth < 3; node = node.parent, depth++) {
    if (node.type === 'comment') return 'comment';
    if (node.type === 'interpolation' || node.type === 'template_substitution') return 'code';
    if (/^(?:string|template_string|regex|jsx_text)$/.test(node.type)) {
      const isDocstring = node.parent?.type === 'expression_statement' && /^r?("""|''')/i.test(node.text.slice(0, 4));
      return isDocstring ? 'comment' : 'string';
    }
  }
  return 'code';
}

/** What lies at each position. In a language that Tare does not parse, it is all taken for code. */
export async function contextsAt(code: Code, indexes: number[]): Promise<Context[]> {
  if (indexes.length === 0 || !code.dialect) return indexes.map(() => 'code');
  return readCode(code, (root) => indexes.map((index) => contextOf(root.descendantForIndex(index, index + 1))));
}

/** The code without its comments, blank lines and trailing space. */
export async function withoutComments(code: Code): Promise<string> {
  const ranges = !code.dialect
    ? []
    : await readCode(code, (root) => {
        const comments = root.hasError ? [] : (root.descendantsOfType('comment') as SyntaxNode[]);
        // These two change how the rest is run.
        return comments
          .filter((node) => !/^#!|^#.*coding[:=]/.test(node.text))
          .map((node) => [node.startIndex, node.endIndex] as const);
      });
  const kept = ranges.map(([, end], index) => code.text.slice(end, ranges[index + 1]?.[0]));
  return [code.text.slice(0, ranges[0]?.[0]), ...kept]
    .join('')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}
