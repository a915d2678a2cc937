// Writes a Go type so that two spellings of one type give the same text.
import { type TokenTree, isWord, splitTrees } from '../../token-trees';

export interface TypeNames {
  /** The import path that each qualifier stands for. */
  imports: Map<string, string>;
  typeParameters: string[];
}

const PREDECLARED =
  /^(?:any|bool|comparable|complex(?:64|128)|error|float(?:32|64)|u?int(?:8|16|32|64)?|uintptr|string|chan|map|func|struct|interface)$/;
const SAME_AS: Partial<Record<string, string>> = { byte: 'uint8', rune: 'int32' };

/** Go ends a statement at a line break, if the token before it can end one. */
export function statementsIn(trees: readonly TokenTree[]): TokenTree[][] {
  const statements: TokenTree[][] = [[]];
  trees.forEach((tree, at) => {
    if (tree.text === ';' || (tree.gap.includes('\n') && !/^(?:[-+*/%&|^<>=!:,.]|<-)$/.test(trees[at - 1]?.text ?? '')))
      statements.push([]);
    if (tree.text !== ';') statements.at(-1)!.push(tree);
  });
  return statements.filter((statement) => statement.length > 0);
}

/** `name []T` starts with a name, and `List[T]` does not. */
export function startsWithName([first, second, third]: TokenTree[]): boolean {
  if (!isWord(first) || !second || /^(?:chan|map|func|struct|interface)$/.test(first!.text)) return false;
  return (
    second.text !== '.' &&
    !/^["`]/.test(second.text) &&
    (second.text !== '[' || (third !== undefined && !/^["`]/.test(third.text)))
  );
}

function typesOfList(list: TokenTree, names: TypeNames): string[] {
  const items = splitTrees(list.inner(), ',');
  if (!items.some(startsWithName)) return items.map((item) => goTypeText(item, names));
  let type = '';
  return items
    .toReversed()
    .map((item) => (type = item.length > 1 ? goTypeText(item.slice(1), names) : type))
    .toReversed();
}

/** `trees` starts at the parameters. */
export function funcTypeText([parameters, ...result]: TokenTree[], names: TypeNames): string {
  const results =
    result[0]?.text === '(' ? typesOfList(result[0], names) : result.length > 0 ? [goTypeText(result, names)] : [];
  const returned = results.length > 1 ? ` (${results.join(', ')})` : results.length === 1 ? ` ${results[0]}` : '';
  return `(${parameters ? typesOfList(parameters, names).join(', ') : ''})${returned}`;
}

/** Adds the type parameters to the names, and gives their constraints. */
export function withTypeParameters(
  list: TokenTree | undefined,
  outer: TypeNames,
): { names: TypeNames; constraints: string } {
  const items = splitTrees(list?.inner() ?? [], ',');
  const names = { ...outer, typeParameters: items.map(([first]) => first!.text) };
  let constraint = '';
  const constraints = items
    .toReversed()
    .map((item) => (constraint = item.length > 1 ? goTypeText(item.slice(1), names) : constraint));
  return { names, constraints: items.length > 0 ? `[${constraints.toReversed().join(', ')}]` : '' };
}

export function goTypeText(trees: readonly TokenTree[], names: TypeNames): string {
  let text = '';
  for (let at = 0; at < trees.length; at++) {
    const [tree, next] = [trees[at]!, trees[at + 1]];
    const word = tree.text;
    if (word === 'func') return `${text}func${funcTypeText(trees.slice(at + 1), names)}`;
    if (next?.text === '{' && (word === 'interface' || word === 'struct')) {
      const members = statementsIn(trees[++at]!.inner()).map((each) =>
        each[1]?.text === '(' ? each[0]!.text + funcTypeText(each.slice(1), names) : goTypeText(each, names),
      );
      text += word === 'interface' && members.length === 0 ? 'any' : `${word}{${members.join('; ')}}`;
    } else if (word === '[' || word === '(') {
      const inner = splitTrees(tree.inner(), ',').map((each) => goTypeText(each, names));
      text += word === '[' ? `[${inner.join(', ')}]` : inner.join(', ');
    } else if (!isWord(tree)) text += word;
    else if (next?.text === '.') text += `«${names.imports.get(word) ?? word}»${trees[(at += 2)]?.text}`;
    else if (names.typeParameters.includes(word)) text += `T${names.typeParameters.indexOf(word) + 1}`;
    else text += SAME_AS[word] ?? (word === 'chan' ? 'chan ' : PREDECLARED.test(word) ? word : `«»${word}`);
  }
  return text;
}
