// The tokens of Go, Rust or Java, with each pair of brackets as one. A function's body is thus never looked into.
import { type Kinds, contextOf } from './kinds';
import { lineFinder } from './positions';

export interface TokenTree {
  /** For a pair of brackets, the opening one. */
  text: string;
  line: number;
  /** The spacing and the comments before it. */
  gap: string;
  /** What stands between the brackets. Empty for any other token. */
  inner(): TokenTree[];
}

const TOKEN = /[\p{ID_Continue}$]+|::|->|=>|<-|\.\.\.|[^]/uy;
const NOTHING = () => [];

export function tokenTreesOf(text: string, kinds: Kinds): TokenTree[] {
  const [partners, open, lineAt] = [new Map<number, number>(), [] as number[], lineFinder(text)];
  for (const { index, 0: sign } of text.matchAll(/[()[\]{}]/g)) {
    if (contextOf(kinds[index]!) !== 'code') continue;
    if ('([{'.includes(sign)) open.push(index);
    else if (open.length > 0) partners.set(open.pop()!, index);
  }
  function between(first: number, end: number): TokenTree[] {
    const trees: TokenTree[] = [];
    for (let [at, last] = [first, first]; at < end;) {
      const [start, context] = [at, contextOf(kinds[at]!)];
      if (context === 'comment' || (context === 'code' && text.charCodeAt(at) <= 32)) {
        at++;
        continue;
      }
      if (context === 'string') while (at < end && contextOf(kinds[at]!) === 'string') at++;
      else {
        TOKEN.lastIndex = at;
        at += TOKEN.exec(text)![0].length;
      }
      const close = partners.get(start);
      const inner = close === undefined ? NOTHING : () => between(start + 1, close);
      trees.push({ text: text.slice(start, at), line: lineAt(start), gap: text.slice(last, start), inner });
      last = at = close === undefined ? at : close + 1;
    }
    return trees;
  }
  return between(0, text.length);
}

export const isWord = (tree: TokenTree | undefined): boolean => /^[\p{ID_Start}_$]/u.test(tree?.text ?? '');

/** The index after the `>` that closes the `<` at `at`; `at` itself if none stands there. */
export function afterAngles(trees: readonly TokenTree[], at: number): number {
  let [end, depth] = [at, 0];
  if (trees[at]?.text !== '<') return at;
  do depth += trees[end]!.text === '<' ? 1 : trees[end]!.text === '>' ? -1 : 0;
  while (++end < trees.length && depth > 0);
  return end;
}

/** The runs between the separators, without the empty ones. With `angles`, those inside `<…>` do not count. */
export function splitTrees(trees: readonly TokenTree[], separator: string, angles = false): TokenTree[][] {
  const runs: TokenTree[][] = [[]];
  let depth = 0;
  for (const tree of trees) {
    if (angles) depth = Math.max(0, depth + (tree.text === '<' ? 1 : tree.text === '>' ? -1 : 0));
    if (tree.text === separator && depth === 0) runs.push([]);
    else runs.at(-1)!.push(tree);
  }
  return runs.filter((run) => run.length > 0);
}

const CLOSING: Partial<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** The tokens as one line, whatever their layout was. */
export function textOfTrees(trees: readonly TokenTree[]): string {
  let text = '';
  trees.forEach((tree, at) => {
    if (tree.text === ',' && (trees[at + 1]?.text ?? '>') === '>') return;
    const closing = CLOSING[tree.text];
    const isApart = trees[at - 1]?.text === ',' || (isWord(tree) && /[\w?]/.test(text.at(-1) ?? ''));
    text += `${isApart ? ' ' : ''}${tree.text}${closing ? textOfTrees(tree.inner()) + closing : ''}`;
  });
  return text;
}
