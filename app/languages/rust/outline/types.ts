import type { Parameter, Signature } from '../../surface';
import { type TokenTree, afterAngles, isWord, splitTrees, textOfTrees } from '../../token-trees';
import { attributesAt } from './attributes';

/** Without paths and lifetimes, which change with a file's imports. `self` is the type that `Self` stands for. */
export function rustTypeText(trees: readonly TokenTree[], self = 'Self'): string {
  return textOfTrees(trees)
    .replace(/'\w+(?:, | )?/g, '')
    .replace(/(?:::)?\b(?!Self\b)\w+::/g, '')
    .replace(/\bSelf\b(?!::)/g, () => self)
    .replaceAll('<>', '');
}

/** The path that a type starts with; empty for a reference, a slice or the like. */
export function pathIn(trees: readonly TokenTree[]): string[] {
  const end = trees.findIndex((tree) => !isWord(tree) && tree.text !== '::');
  return trees
    .slice(0, end < 0 ? undefined : end)
    .filter(isWord)
    .map(({ text }) => text)
    .filter((word) => word !== 'dyn');
}

export const beforeWord = (trees: readonly TokenTree[], word: string): TokenTree[] => {
  const at = trees.findIndex(({ text }) => text === word);
  return trees.slice(0, at < 0 ? undefined : at);
};

/** `header` runs from the function's name to its body. */
export function signatureOfFn(header: readonly TokenTree[], self: string): Signature {
  const open = afterAngles(header, 1);
  const parameters = splitTrees(header[open]?.inner() ?? [], ',', true).map((written): Parameter => {
    const trees = written.slice(attributesAt(written, 0).end);
    const pattern = beforeWord(trees, ':');
    const type =
      pattern.length < trees.length
        ? trees.slice(pattern.length + 1)
        : trees.filter(({ text }, at) => at > 0 || text !== 'mut');
    return {
      name: pattern.findLast(isWord)?.text ?? '_',
      line: written[0]!.line,
      passed: 'by-position',
      optional: false,
      type: rustTypeText(type, self),
      default: null,
    };
  });
  const result = header[open + 1]?.text === '->' ? beforeWord(header.slice(open + 2), 'where') : null;
  return { line: header[0]!.line, parameters, returns: result ? rustTypeText(result, self) : '()', wrapped: false };
}

/** Each path that a `use` tree imports, with the name that it gets. */
export function usedPaths(
  trees: readonly TokenTree[],
  prefix: string[] = [],
): { name: string; target: string[]; line: number }[] {
  const path = beforeWord(trees, 'as');
  const last = path.at(-1);
  const target = [...prefix, ...path.filter(isWord).map(({ text }) => text)];
  if (!last) return [];
  if (last.text === '{') return splitTrees(last.inner(), ',').flatMap((each) => usedPaths(each, target));
  if (last.text === 'self' && target.length > 1) target.pop();
  const name = last.text === '*' ? '*' : (trees[path.length + 1]?.text ?? target.at(-1));
  return name === undefined ? [] : [{ name, target, line: last.line }];
}
