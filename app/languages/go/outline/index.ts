import type { Kinds } from '../../kinds';
import { type TokenTree, isWord, splitTrees, textOfTrees, tokenTreesOf } from '../../token-trees';
import type { GoDeclaration, GoOutline } from './model';
import { type TypeNames, funcTypeText, goTypeText, startsWithName, statementsIn, withTypeParameters } from './types';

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

/** The qualifier that an import gets by custom, where the file names none. */
export const customaryName = (path: string): string =>
  path
    .replace(/[/.]v\d+$/, '')
    .split('/')
    .at(-1)!
    .replace(/^go-|[-.]go$/, '')
    .replaceAll('-', '');

/** The specs of `keyword spec` or of `keyword ( spec; spec )`. */
export const specsOf = (statement: TokenTree[]): TokenTree[][] =>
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
      names.imports.set(spec.length > 1 ? spec[0]!.text : customaryName(path), path);
    }
    return [];
  });
  return outline;
}
