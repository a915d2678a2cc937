// A Java class as its API shows it, from its source or from its class file. Types go by their simple names.
import type { Kinds } from '../../kinds';
import { type TokenTree, afterAngles, isWord, splitTrees, textOfTrees, tokenTreesOf } from '../../token-trees';

export interface JavaMember {
  /** A method's has its erased parameters: `put(Object, int[])`. A constructor has its class's name. */
  name: string;
  kind: 'field' | 'method' | 'constructor';
  line: number;
  /** With those that are only implied, such as `public` in an interface. */
  flags: string[];
  /** Erased. */
  type: string;
  /** Its whole signature, where that has type arguments. */
  generic: string | null;
  exceptions: string[];
  deprecated: boolean;
}

export interface JavaType {
  name: string;
  kind: 'class' | 'interface' | 'enum' | 'annotation';
  line: number;
  flags: string[];
  deprecated: boolean;
  typeParameters: number;
  /** As written in source; in full for a class file. */
  supertypes: string[];
  members: JavaMember[];
  /** Empty for a class file, whose nested classes have files of their own. */
  nested: JavaType[];
}

export interface JavaOutline {
  imports: string[];
  types: JavaType[];
}

const MODIFIER =
  /^(?:public|protected|private|static|final|abstract|default|sealed|native|synchronized|transient|volatile|strictfp)$/;
const TYPE_KEYWORD = /^(?:class|interface|enum|record)$/;

/** What each type variable is erased to. */
type Erasures = Map<string, string>;

function withoutAnnotations(trees: readonly TokenTree[]): TokenTree[] {
  const kept: TokenTree[] = [];
  for (let at = 0; at < trees.length; at++) {
    if (trees[at]!.text !== '@' || trees[at + 1]?.text === 'interface') kept.push(trees[at]!);
    else {
      for (at++; trees[at + 1]?.text === '.';) at += 2;
      if (trees[at + 1]?.text === '(') at++;
    }
  }
  return kept;
}

function withoutArguments(trees: readonly TokenTree[]): TokenTree[] {
  const kept: TokenTree[] = [];
  for (let at = afterAngles(trees, 0); at < trees.length; at = afterAngles(trees, at + 1)) kept.push(trees[at]!);
  return kept;
}

function erased(trees: readonly TokenTree[], erasures: Erasures): string {
  const bare = withoutArguments(trees);
  const name = bare.findLast(isWord)?.text ?? '';
  return (erasures.get(name) ?? name) + '[]'.repeat(bare.filter(({ text }) => text === '[' || text === '...').length);
}

function withVariables(
  trees: readonly TokenTree[],
  at: number,
  outer: Erasures,
): { erasures: Erasures; count: number } {
  const variables = splitTrees(trees.slice(at + 1, Math.max(at, afterAngles(trees, at) - 1)), ',', true);
  const erasures = variables.length > 0 ? new Map(outer) : outer;
  for (const [name, , ...bounds] of variables)
    erasures.set(name!.text, bounds.length > 0 ? erased(splitTrees(bounds, '&', true)[0] ?? [], erasures) : 'Object');
  return { erasures, count: variables.length };
}

/** Each parameter's name and its type. Brackets may also follow the name. */
function parametersIn(list: TokenTree): { name: TokenTree; type: TokenTree[] }[] {
  return splitTrees(withoutAnnotations(list.inner()), ',', true).flatMap((trees) => {
    const name = trees.findLast(isWord);
    return !name || name.text === 'this'
      ? []
      : { name, type: trees.filter((tree) => tree !== name && tree.text !== 'final') };
  });
}

function genericText(types: TokenTree[][], erasures: Erasures): string | null {
  const text = types
    .map(textOfTrees)
    .join(', ')
    .replace(/\b\w+\./g, '')
    .replaceAll('...', '[]');
  return text.includes('<') ? text.replace(/\w+/g, (word) => (erasures.has(word) ? 'T' : word)) : null;
}

/** The declarations of a body. One ends at a semicolon, or at a block that is not part of a value. */
function declarationsIn(trees: readonly TokenTree[]): TokenTree[][] {
  const all: TokenTree[][] = [[]];
  let isValue = false;
  for (const tree of trees) {
    if (tree.text !== ';') all.at(-1)!.push(tree);
    isValue = tree.text !== ';' && (isValue || tree.text === '=');
    if (tree.text === ';' || (tree.text === '{' && !isValue)) all.push([]);
  }
  return all.filter((each) => each.length > 0);
}

interface Declared {
  flags: string[];
  deprecated: boolean;
  rest: TokenTree[];
}

function declaredIn(written: TokenTree[], holder: JavaType | null): Declared {
  const trees = withoutAnnotations(written);
  let at = 0;
  const flags: string[] = [];
  // `non-sealed` is three tokens.
  for (; MODIFIER.test(trees[at]?.text ?? '') || trees[at]?.text === 'non'; at += trees[at]!.text === 'non' ? 3 : 1)
    flags.push(trees[at]!.text);
  if ((holder?.kind === 'interface' || holder?.kind === 'annotation') && !flags.includes('private'))
    flags.push('public');
  const deprecated =
    written[0]!.gap.includes('@deprecated') ||
    written.some(({ text }, index) => text === 'Deprecated' && /^[@.]$/.test(written[index - 1]?.text ?? ''));
  return { flags, deprecated, rest: trees.slice(at) };
}

function membersOf({ flags, deprecated, rest }: Declared, holder: JavaType, outer: Erasures): JavaMember[] {
  const isInInterface = holder.kind === 'interface' || holder.kind === 'annotation';
  const open = rest.findIndex(({ text }) => text === '(' || text === '=');
  if (rest[open]?.text !== '(') {
    const [first = [], ...others] = splitTrees(rest, ',', true).map((run) => splitTrees(run, '=')[0] ?? []);
    const type = first.filter((tree) => tree !== first.findLast(isWord));
    const own = {
      kind: 'field',
      flags: isInInterface ? [...flags, 'static', 'final'] : flags,
      type: erased(type, outer),
      generic: genericText([type], outer),
      exceptions: [],
      deprecated,
    } satisfies Partial<JavaMember>;
    const names = [first.findLast(isWord), ...others.map((run) => (run.length === 1 ? run[0] : undefined))];
    return type.length === 0
      ? []
      : names.flatMap((name) => (isWord(name) ? { ...own, name: name!.text, line: name!.line } : []));
  }
  const name = rest[open - 1];
  if (!name) return [];
  const { erasures } = withVariables(rest, 0, outer);
  const [result, parameters] = [
    rest.slice(afterAngles(rest, 0), open - 1),
    parametersIn(rest[open]!).map(({ type }) => type),
  ];
  const after = rest.slice(open + 1).filter(({ text }) => text !== '{');
  const implied = [
    ...(isInInterface && rest.at(-1)!.text !== '{' && after[0]?.text !== 'default' ? ['abstract'] : []),
    ...(parameters.at(-1)?.some(({ text }) => text === '...') ? ['varargs'] : []),
  ];
  return [
    {
      name: `${name.text}(${parameters.map((each) => erased(each, erasures)).join(', ')})`,
      kind: result.length === 0 ? 'constructor' : 'method',
      line: name.line,
      flags: [...flags, ...implied],
      type: result.length === 0 ? 'void' : erased(result, erasures),
      generic: genericText([...parameters, result], erasures),
      exceptions:
        after[0]?.text === 'throws' ? splitTrees(after.slice(1), ',').map((each) => erased(each, erasures)) : [],
      deprecated,
    },
  ];
}

/** A member that has no declaration of the usual kind. */
function plainMember(name: string, kind: JavaMember['kind'], line: number, flags: string[], type: string): JavaMember {
  return { name, kind, line, flags, type, generic: null, exceptions: [], deprecated: false };
}

/** What the compiler writes for a class: a constructor, a record's accessors. */
function addImplied(type: JavaType, components: TokenTree | undefined, erasures: Erasures): void {
  const add = (name: string, kind: JavaMember['kind'], flags: string[], result = 'void') => {
    if (!type.members.some((member) => member.name === name))
      type.members.push(plainMember(name, kind, type.line, flags, result));
  };
  const parts = components ? parametersIn(components) : [];
  for (const { name, type: written } of parts) add(`${name.text}()`, 'method', ['public'], erased(written, erasures));
  if (components || (type.kind === 'class' && !type.members.some(({ kind }) => kind === 'constructor')))
    add(
      `${type.name}(${parts.map((each) => erased(each.type, erasures)).join(', ')})`,
      'constructor',
      type.flags.filter((flag) => flag === 'public' || flag === 'protected'),
    );
}

function typeOf(
  { flags, deprecated, rest: written }: Declared,
  holder: JavaType | null,
  outer: Erasures,
): JavaType | null {
  const rest = written[0]?.text === '@' ? written.slice(1) : written;
  const [keyword, name] = [rest[0]?.text ?? '', rest[1]];
  if (!TYPE_KEYWORD.test(keyword) || !isWord(name) || rest.at(-1)!.text !== '{') return null;
  const kind = rest !== written ? 'annotation' : keyword === 'record' ? 'class' : (keyword as JavaType['kind']);
  const { erasures, count } = withVariables(rest, 2, outer);
  const header = withoutArguments(rest.slice(2, -1));
  const listed = splitTrees([rest[0]!, ...header.filter(({ text }) => text !== '(')], 'permits')[0]!.slice(1);
  const supertypes = listed
    .map(({ text }) => (/^(?:extends|implements)$/.test(text) ? ',' : text))
    .join('')
    .split(',')
    .filter(Boolean);
  const isStatic = holder && (keyword !== 'class' || holder.kind === 'interface');
  const implied = [...(isStatic ? ['static'] : []), ...(keyword === 'record' ? ['final'] : [])];
  const type: JavaType = {
    name: name!.text,
    kind,
    line: name!.line,
    flags: [...flags, ...implied],
    deprecated,
    typeParameters: count,
    supertypes,
    members: [],
    nested: [],
  };
  const body = rest.at(-1)!.inner();
  const semicolon = body.findIndex(({ text }) => text === ';');
  const constants = kind === 'enum' ? body.splice(0, semicolon < 0 ? body.length : semicolon) : [];
  for (const each of splitTrees(constants, ',')) {
    const declared = declaredIn(each, type);
    const [constant] = declared.rest;
    if (!constant) continue;
    const member = plainMember(constant.text, 'field', constant.line, ['public', 'static', 'final'], type.name);
    type.members.push({ ...member, deprecated: declared.deprecated });
  }
  for (const each of declarationsIn(body)) {
    const declared = declaredIn(each, type);
    const nested = typeOf(declared, type, erasures);
    if (nested) type.nested.push(nested);
    else for (const member of membersOf(declared, type, erasures)) type.members.push(member);
  }
  addImplied(type, keyword === 'record' ? header.find(({ text }) => text === '(') : undefined, erasures);
  return type;
}

export function outlineOfJava(text: string, kinds: Kinds): JavaOutline {
  const all = declarationsIn(tokenTreesOf(text, kinds));
  return {
    imports: all.flatMap(([first, ...path]) =>
      first!.text === 'import' ? textOfTrees(path.filter((tree) => tree.text !== 'static')) : [],
    ),
    types: all.flatMap((each) => typeOf(declaredIn(each, null), null, new Map()) ?? []),
  };
}
