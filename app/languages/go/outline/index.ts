// What a Go file declares, as plain data. Two spellings of one type give the same text. In it, `«path»Name` is a name
// from the package at that import path, which is empty for the file's own.
import { posix } from 'node:path';
import type { Kinds } from '../../kinds';
import { type TokenTree, isWord, splitTrees, textOfTrees, tokenTreesOf } from '../../token-trees';

export interface GoDeclaration {
  name: string;
  line: number;
  kind: 'func' | 'var' | 'const' | 'field' | 'struct' | 'interface' | 'defined' | 'alias';
  /** Null where it is left to be inferred. For a struct or an interface, its type parameters. */
  type: string | null;
  deprecated: boolean;
  /** A constant's expression. */
  value?: string;
  /** A field or an element of an interface that has no name of its own. */
  embedded?: true;
  receiver?: { name: string; pointer: boolean };
  members?: GoDeclaration[];
}

export interface GoOutline {
  packageName: string;
  /** What follows `//go:build`. */
  constraint: string | null;
  declarations: GoDeclaration[];
}

export interface TypeNames {
  /** The import path that each qualifier stands for. */
  imports: Map<string, string>;
  typeParameters: string[];
}

const PREDECLARED =
  /^(?:any|bool|comparable|complex(?:64|128)|error|float(?:32|64)|u?int(?:8|16|32|64)?|uintptr|string|chan|map|func|struct|interface)$/;
const SAME_AS: Partial<Record<string, string>> = { byte: 'uint8', rune: 'int32' };

/** Go ends a statement at a line break, if the token before it can end one. */
function statementsIn(trees: readonly TokenTree[]): TokenTree[][] {
  const statements: TokenTree[][] = [[]];
  trees.forEach((tree, at) => {
    if (tree.text === ';' || (tree.gap.includes('\n') && !/^(?:[-+*/%&|^<>=!:,.]|<-)$/.test(trees[at - 1]?.text ?? '')))
      statements.push([]);
    if (tree.text !== ';') statements.at(-1)!.push(tree);
  });
  return statements.filter((statement) => statement.length > 0);
}

/** `name []T` starts with a name, and `List[T]` does not. */
function startsWithName([first, second, third]: TokenTree[]): boolean {
  if (!isWord(first) || !second || /^(?:chan|map|func|struct|interface)$/.test(first!.text)) return false;
  return (
    second.text !== '.' &&
    !/^["`]/.test(second.text) &&
    (second.text !== '[' || (third !== undefined && !/^["`]/.test(third.text)))
  );
}

/** The type of each name in `a, b T, c U`. A name without one has that of the next. */
function typesOfNamed(items: TokenTree[][], names: TypeNames): string[] {
  let type = '';
  return items
    .toReversed()
    .map((item) => (type = item.length > 1 ? goTypeText(item.slice(1), names) : type))
    .toReversed();
}

function typesOfList(list: TokenTree, names: TypeNames): string[] {
  const items = splitTrees(list.inner(), ',');
  return items.some(startsWithName) ? typesOfNamed(items, names) : items.map((item) => goTypeText(item, names));
}

/** `trees` starts at the parameters. */
function funcTypeText([parameters, ...result]: TokenTree[], names: TypeNames): string {
  const results =
    result[0]?.text === '(' ? typesOfList(result[0], names) : result.length > 0 ? [goTypeText(result, names)] : [];
  const returned = results.length > 1 ? ` (${results.join(', ')})` : results.length === 1 ? ` ${results[0]}` : '';
  return `(${parameters ? typesOfList(parameters, names).join(', ') : ''})${returned}`;
}

/** Adds the type parameters to the names, and gives their constraints. */
function withTypeParameters(list: TokenTree | undefined, outer: TypeNames): { names: TypeNames; constraints: string } {
  const items = splitTrees(list?.inner() ?? [], ',');
  const names = { ...outer, typeParameters: items.map(([first]) => first!.text) };
  return { names, constraints: items.length > 0 ? `[${typesOfNamed(items, names).join(', ')}]` : '' };
}

function goTypeText(trees: readonly TokenTree[], names: TypeNames): string {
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

const isDeprecated = ({ gap }: TokenTree) =>
  /^[ \t/*]*Deprecated:/m.test(gap.slice(gap.lastIndexOf('\n\n') + 1).slice(-4000));

const declared = (name: TokenTree, kind: GoDeclaration['kind'], type: string | null, first = name): GoDeclaration => ({
  name: name.text,
  line: name.line,
  kind,
  type,
  deprecated: isDeprecated(first) || isDeprecated(name),
});

/** The names of `a, b, c rest`, and the rest. */
function namesAndRest(trees: TokenTree[]): [names: TokenTree[], rest: TokenTree[]] {
  let end = 1;
  while (trees[end]?.text === ',') end += 2;
  return [trees.slice(0, end).filter(isWord), trees.slice(end)];
}

function membersOf(body: TokenTree, isInterface: boolean, names: TypeNames): GoDeclaration[] {
  return statementsIn(body.inner()).flatMap((written): GoDeclaration[] => {
    const trees = written.filter(({ text }) => !/^["`]/.test(text));
    if (trees.length === 0) return [];
    if (isInterface && trees[1]?.text === '(')
      return [declared(trees[0]!, 'func', `func${funcTypeText(trees.slice(1), names)}`)];
    if (isInterface || !startsWithName(trees))
      return [
        {
          ...declared(trees.findLast(isWord) ?? trees[0]!, 'field', goTypeText(trees, names), trees[0]),
          embedded: true,
        },
      ];
    const [fields, type] = namesAndRest(trees);
    return fields.map((name) => declared(name, 'field', goTypeText(type, names)));
  });
}

function typeOf([name, ...others]: TokenTree[], keyword: TokenTree, outer: TypeNames): GoDeclaration {
  const bracketed = others[0]?.text === '[' ? others[0].inner() : [];
  const isGeneric = isWord(bracketed[0]) && bracketed.length > 1 && !/^[-+*/.<]$/.test(bracketed[1]!.text);
  const { names, constraints } = withTypeParameters(isGeneric ? others[0] : undefined, outer);
  const rest = others.slice(Number(isGeneric));
  const [word, body] = [rest[0]?.text, rest[1]];
  if (word === '=') return declared(name!, 'alias', goTypeText(rest.slice(1), names), keyword);
  if ((word !== 'struct' && word !== 'interface') || !body)
    return declared(name!, 'defined', constraints + goTypeText(rest, names), keyword);
  return {
    ...declared(name!, word, constraints + word, keyword),
    members: membersOf(body, word === 'interface', names),
  };
}

function funcOf([keyword, ...trees]: TokenTree[], outer: TypeNames): GoDeclaration[] {
  const receiver = trees[0]?.text === '(' ? trees.shift()!.inner() : null;
  const name = trees.shift();
  const list = receiver
    ? receiver.find(({ text }) => text === '[')
    : trees[0]?.text === '['
      ? trees.shift()
      : undefined;
  const { names, constraints } = withTypeParameters(list, outer);
  const hasBody = trees.at(-1)?.text === '{' && !/^(?:struct|interface)$/.test(trees.at(-2)?.text ?? '');
  if (!name) return [];
  const func = declared(
    name,
    'func',
    `func${receiver ? '' : constraints}${funcTypeText(hasBody ? trees.slice(0, -1) : trees, names)}`,
    keyword,
  );
  if (receiver)
    func.receiver = { name: receiver.findLast(isWord)?.text ?? '', pointer: receiver.some(({ text }) => text === '*') };
  return [func];
}

/** A variable's type, where its value spells it: a literal, or a new error. */
function evidentType(value: TokenTree[], names: TypeNames): string | null {
  const [first, last] = [value[0]?.text ?? '', value.at(-1)?.text];
  if (value.length === 1) {
    if (/^["`]/.test(first)) return 'string';
    return /^(?:true|false)$/.test(first) ? 'bool' : /^\d+$/.test(first) ? 'int' : null;
  }
  const head = value.slice(first === '&' ? 1 : 0, -1);
  if (last === '(')
    return value.length === 4 && /^«(?:errors»New|fmt»Errorf)$/.test(goTypeText(head, names)) ? 'error' : null;
  const isType = first === 'func' || head.every((tree) => isWord(tree) || /^[.*[]$/.test(tree.text));
  return last === '{' && isType ? (first === '&' ? '*' : '') + goTypeText(head, names) : null;
}

/** A constant without a value repeats the one before it, with the next `iota`. */
function valuesOf(specs: TokenTree[][], keyword: TokenTree, names: TypeNames): GoDeclaration[] {
  let [type, values] = [null as string | null, [] as TokenTree[][]];
  return specs.flatMap((spec, iota) => {
    const [own, rest] = namesAndRest(spec);
    const equals = rest.findIndex(({ text }) => text === '=');
    if (rest.length > 0) {
      type = equals === 0 ? null : goTypeText(equals < 0 ? rest : rest.slice(0, equals), names);
      values = equals < 0 ? [] : splitTrees(rest.slice(equals + 1), ',');
    }
    if (keyword.text === 'var')
      return own.map((name, at) => declared(name, 'var', type ?? evidentType(values[at] ?? [], names), keyword));
    return own.map((name, at) => ({
      ...declared(name, 'const', type, keyword),
      ...(values[at] && {
        value: textOfTrees(values[at])
          .slice(0, 200)
          .replace(/\biota\b/g, String(iota)),
      }),
    }));
  });
}

/** A package's name is by custom its folder's, without a version and without what only says "Go". */
export function packageNameOf(path: string): string {
  const folder = posix.basename(path.replace(/[/.]v\d+$/, ''));
  return folder.replace(/^go[-.]|[-.]go$/g, '').replaceAll('-', '');
}

/** The specs of `keyword spec` or of `keyword ( spec; spec )`. */
const specsOf = (statement: TokenTree[]): TokenTree[][] =>
  statement[1]?.text === '(' ? statementsIn(statement[1].inner()) : statement.length > 1 ? [statement.slice(1)] : [];

export function outlineOfGo(text: string, kinds: Kinds): GoOutline {
  const names: TypeNames = { imports: new Map(), typeParameters: [] };
  const outline: GoOutline = { packageName: '', constraint: null, declarations: [] };
  outline.declarations = statementsIn(tokenTreesOf(text, kinds)).flatMap((statement) => {
    const keyword = statement[0]!;
    if (keyword.text === 'func') return funcOf(statement, names);
    if (keyword.text === 'type') return specsOf(statement).map((spec) => typeOf(spec, keyword, names));
    if (keyword.text === 'var' || keyword.text === 'const') return valuesOf(specsOf(statement), keyword, names);
    if (keyword.text === 'package') {
      outline.packageName = statement[1]?.text ?? '';
      const older = /^\/\/ \+build (.*)/m.exec(keyword.gap)?.[1]?.trim().replace(/\s+/g, '||').replaceAll(',', '&&');
      outline.constraint = /^\/\/go:build (.*)/m.exec(keyword.gap)?.[1] ?? older ?? null;
    }
    for (const spec of keyword.text === 'import' ? specsOf(statement) : []) {
      const path = spec.at(-1)!.text.slice(1, -1);
      names.imports.set(spec.length > 1 ? spec[0]!.text : packageNameOf(path), path);
    }
    return [];
  });
  return outline;
}
