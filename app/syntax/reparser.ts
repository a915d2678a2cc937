import type { ParseOptions, Parser, Tree } from '@vscode/tree-sitter-wasm';
import { diffStrings } from '../diff/sequence';

interface Version {
  name: string;
  text: string;
  tree: Tree;
}

function lineStarts(lines: string[]): number[] {
  let at = 0;
  return [0, ...lines.map((line) => (at += line.length + 1))];
}

/** Tells a version's tree which of its lines differ in `text`. False if the tree is of no use for it. */
function markEdits({ text: earlier, tree }: Version, text: string): boolean {
  const [before, after] = [earlier.split('\n'), text.split('\n')];
  if (before.pop() !== after.pop() || tree.rootNode.hasError) return false;
  const [from, to] = [lineStarts(before), lineStarts(after)];
  for (const { oldStart, oldEnd, newStart, newEnd } of diffStrings(before, after).toReversed()) {
    tree.edit({
      startIndex: from[oldStart]!,
      oldEndIndex: from[oldEnd]!,
      newEndIndex: from[oldStart]! + to[newEnd]! - to[newStart]!,
      startPosition: { row: oldStart, column: 0 },
      oldEndPosition: { row: oldEnd, column: 0 },
      newEndPosition: { row: oldStart + newEnd - newStart, column: 0 },
    });
  }
  return true;
}

/** Keeps the last tree, so that the next text of the same name is parsed only where it differs. */
export class Reparser {
  private last: Version | null = null;

  /** `read` gets null if `options` stopped the parse. Keep no node past the call. */
  parse<T>(parser: Parser, name: string, text: string, read: (tree: Tree | null) => T, options?: ParseOptions): T {
    const { last } = this;
    const isBasis = last?.name === name && last.tree.language === parser.language && markEdits(last, text);
    const tree = parser.parse(text, isBasis ? last.tree : null, options);
    this.close();
    try {
      return read(tree);
    } finally {
      this.close();
      this.last = tree && { name, text, tree };
    }
  }

  close(): void {
    this.last?.tree.delete();
    this.last = null;
  }
}
