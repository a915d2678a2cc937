import type { TSESTree } from '@typescript-eslint/types';
import { countUpTo } from '../../positions';
import type { Parameter, Signature } from '../../surface';
import { type TreeNode, dottedName, endOf, isFunction, keyName, startOf, loadIn } from '../nodes';
import { type DeclarationBlock, type Bound, type Described, emptyBlock } from './model';

/** What is known of the file while its outline is drawn. */
export interface Outlining {
  text: string;
  typed: boolean;
  lineAt(at: number): number;
  /** Where the word `arguments` stands. */
  argumentsAt(): number[];
  /** Where the nodes start that a `@deprecated` comment stands before. */
  deprecated: Set<number>;
  /** The names of the types that the file's functions take, and of those that they return. */
  taken: Set<string>;
  returned: Set<string>;
  ambient: [string, DeclarationBlock][];
  /** Every local of every block, to be told how it flows once the whole file is read. */
  typeNames: [string, Bound[]][];
  /** Absent where the results of functions are not read. */
  resultOf?: ((node: TreeNode) => DeclarationBlock | undefined) | undefined;
}

type Callable = Pick<TSESTree.FunctionExpression, 'params' | 'returnType' | 'typeParameters'>;

const UNNAMED: Partial<Record<string, string>> = {
  TSCallSignatureDeclaration: '()',
  TSConstructSignatureDeclaration: 'new()',
  TSIndexSignature: '[]',
};
const FIRST_TYPE_NAME = /^:?\s*(?:(?:Promise|Array|Readonly|ReadonlyArray)<)?([\w$]+)/;

const written = (node: TreeNode | null | undefined, { text }: Outlining) =>
  node ? text.slice(startOf(node), endOf(node)) : undefined;

/** Babel gives a parameter's name as a string in some versions, and as a node in others. */
const typeParametersOf = ({ typeParameters }: Partial<Pick<Callable, 'typeParameters'>>) =>
  typeParameters?.params.map(({ name }) => (typeof name === 'string' ? name : name.name));

function parameterOf(node: TreeNode, file: Outlining, base: number): Parameter {
  const own = node.type === 'TSParameterProperty' ? node.parameter : node;
  const target = (own.type === 'AssignmentPattern' ? own.left : own) as TSESTree.Identifier | TSESTree.RestElement;
  const isRest = target.type === 'RestElement';
  return {
    name: isRest ? `...${dottedName(target.argument) ?? '{…}'}` : (dottedName(target) ?? '{…}'),
    line: file.lineAt(startOf(node)) - base,
    passed: isRest ? 'rest' : 'by-position',
    optional: target.optional || own !== target,
    type: written(target.typeAnnotation, file) ?? null,
    default: null,
  };
}

/** A function that reads `arguments` takes more than it names. */
function withArguments(parameters: Parameter[], node: Callable, file: Outlining): Parameter[] {
  const [start, end] = [startOf(node as TreeNode), endOf(node as TreeNode)];
  if (countUpTo(file.argumentsAt(), end) === countUpTo(file.argumentsAt(), start)) return parameters;
  return [...parameters, { name: 'arguments', line: 0, passed: 'rest', optional: true, type: null, default: null }];
}

/** A callback's parameters flow the other way, so only a declared function's count as `taken`. */
function signatureOf(node: Callable, line: number, file: Outlining, base: number, isDeclared: boolean): Signature[] {
  const parameters = node.params.map((each) => parameterOf(each, file, base)).filter(({ name }) => name !== 'this');
  if (!file.typed)
    return [{ line, parameters: withArguments(parameters, node, file), returns: null, wrapped: false, lenient: true }];
  const returns = written(node.returnType, file)?.replace(/^=>/, '') ?? null;
  if (isDeclared) {
    for (const { type } of parameters) file.taken.add(FIRST_TYPE_NAME.exec(type ?? '')?.[1] ?? '');
    file.returned.add(FIRST_TYPE_NAME.exec(returns ?? '')?.[1] ?? '');
  }
  return [{ line, parameters, returns, wrapped: false, typeParameters: typeParametersOf(node) }];
}

/** A variable or a property. An object type is followed into, and a function type is read as a function. */
function typedValue(annotation: TreeNode | null | undefined, line: number, file: Outlining, base: number): Described {
  const type = annotation?.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : annotation;
  if (type?.type === 'TSFunctionType')
    return { kind: 'function', line, signatures: signatureOf(type, line, file, base, false) };
  if (type?.type === 'TSTypeLiteral') return { kind: 'value', line, members: membersOf(type.members, file, base) };
  return { kind: 'value', line, type: written(annotation, file) };
}

function memberOfNode(node: TreeNode, file: Outlining, base: number): Described | null {
  const key = 'key' in node ? node.key : node.type === 'TSEnumMember' ? node.id : null;
  const computed = 'computed' in node && node.computed;
  const name = UNNAMED[node.type] ?? (key && (computed ? `[${written(key, file)}]` : keyName(key)));
  if (!name || /^[#_]/.test(name) || ('accessibility' in node && node.accessibility === 'private')) return null;
  const line = file.lineAt(startOf(node)) - base;
  const callable =
    'params' in node ? node : node.type.endsWith('MethodDefinition') && 'value' in node ? node.value : null;
  const isAccessor = 'kind' in node && (node.kind === 'get' || node.kind === 'set');
  let member: Described;
  if (callable && !isAccessor) {
    member = { kind: 'function', line, signatures: signatureOf(callable as Callable, line, file, base, true) };
  } else {
    const own = node.type === 'TSEnumMember' ? node.initializer : 'typeAnnotation' in node ? node.typeAnnotation : null;
    member = typedValue(callable ? (callable as Callable).returnType : own, line, file, base);
    // In JavaScript, a field or a getter can hold a function as well.
    if (!file.typed) member.kind = 'unknown';
  }
  member.name = name;
  if ('optional' in node && node.optional) member.optional = true;
  if (file.deprecated.has(startOf(node))) member.deprecated = true;
  return member;
}

function membersOf(nodes: TreeNode[], file: Outlining, base: number): Described[] {
  return nodes.map((node) => memberOfNode(node, file, base)).filter((member) => member !== null);
}

function describedAs(node: TreeNode, file: Outlining, line: number): Described & { bases?: string[] } {
  const baseName = (base: TreeNode) => dottedName(base) ?? '?';
  switch (node.type) {
    case 'ClassDeclaration':
    case 'ClassExpression': {
      const bases = node.superClass ? [baseName(node.superClass)] : [];
      return { kind: 'class', line: 0, members: membersOf(node.body.body, file, line), bases };
    }
    case 'TSInterfaceDeclaration': {
      const bases = (node.extends ?? []).map(({ expression }) => baseName(expression));
      return { kind: 'interface', line: 0, members: membersOf(node.body.body, file, line), bases };
    }
    case 'TSEnumDeclaration':
      return { kind: 'value', line: 0, members: membersOf(node.body.members, file, line) };
    case 'TSTypeAliasDeclaration': {
      const value = typedValue(node.typeAnnotation, 0, file, line);
      return { ...value, kind: value.members ? 'interface' : 'type' };
    }
    default:
      if (isFunction(node) || node.type === 'TSDeclareFunction')
        return { kind: 'function', line: 0, signatures: signatureOf(node, 0, file, line, true) };
      return file.typed ? typedValue(annotationOf(node), 0, file, line) : { kind: 'unknown', line: 0 };
  }
}

function annotationOf(node: TreeNode): TreeNode | undefined {
  if (node.type === 'VariableDeclarator') return node.id.typeAnnotation?.typeAnnotation;
  return node.type === 'TSTypeAliasDeclaration' ? node.typeAnnotation : undefined;
}

/** What compilers put around a `require`, to make of it what `import *` gives. */
const AS_NAMESPACE = /(?:__importStar|_interopRequireWildcard|__toESM)$/;

function importedBy(node: TreeNode, file: Outlining): { from: string; name: string } | null {
  const [, from, name = '*'] =
    /^(?:typeof )?import\(["']([^"']+)["']\)(?:\.([\w$]+))?$/.exec(written(annotationOf(node), file) ?? '') ?? [];
  if (from !== undefined) return { from, name };
  const taken = node.type === 'MemberExpression' ? node.object : node;
  const isWrapped = taken.type === 'CallExpression' && AS_NAMESPACE.test(dottedName(taken.callee) ?? '');
  const load = loadIn((isWrapped && taken.arguments[0]) || taken);
  const required = load?.loader === 'require' && load.module;
  const member = node.type === 'MemberExpression' ? keyName(node.property, node.computed) : '*';
  return required && member ? { from: required, name: member } : null;
}

export const boundAs = (described: Described, line: number): Extract<Bound, { described: string }> => ({
  line,
  described: JSON.stringify(described),
});

/** Deeper objects, and larger ones, are data. */
const MAX_OBJECT_DEPTH = 2;
const MAX_PROPERTIES = 1000;

/** Adds an object literal's properties to a block's exports. */
export function addProperties(
  { properties }: TSESTree.ObjectExpression,
  block: DeclarationBlock,
  file: Outlining,
  depth = 0,
): void {
  for (const each of properties) {
    const name = each.type === 'Property' ? keyName(each.key, each.computed) : undefined;
    const value = each.type === 'SpreadElement' ? each.argument : each.kind === 'init' ? each.value : each;
    const bound = boundOf(value, file, file.deprecated.has(startOf(each)), depth + 1);
    if (name !== undefined) block.exports.set(name, [bound]);
    else if (each.type === 'SpreadElement' && 'from' in bound) block.stars.push(bound.from);
    else block.open = true;
  }
}

export const withoutPrototype = (node: TreeNode | undefined): string | undefined =>
  dottedName(node)?.replace(/\.prototype$/, '');

/** An object literal, or an object made with `Object.create` or `new`. */
function objectBound(node: TreeNode, file: Outlining, line: number, depth: number): Bound | null {
  if (!file.typed && node.type === 'NewExpression')
    return {
      ...boundAs({ kind: 'value', line: 0 }, line),
      body: emptyBlock(),
      bases: [dottedName(node.callee) ?? '?'],
    };
  const isCreated = node.type === 'CallExpression' && dottedName(node.callee) === 'Object.create';
  if (file.typed || !(isCreated || node.type === 'ObjectExpression')) return null;
  const bound = { ...boundAs({ kind: 'value', line: 0, plain: true }, line), body: emptyBlock() };
  if (node.type === 'CallExpression') {
    bound.body.open = node.arguments.length > 1;
    return node.arguments[0]?.type === 'Literal'
      ? bound
      : { ...bound, bases: [withoutPrototype(node.arguments[0]) ?? '?'] };
  }
  if (depth >= MAX_OBJECT_DEPTH || node.properties.length > MAX_PROPERTIES) bound.body.open = true;
  else addProperties(node, bound.body, file, depth);
  return bound;
}

/** The value at the end of `a = b = value`. */
export function assignedValue(node: TreeNode): TreeNode {
  let value = node;
  while (value.type === 'AssignmentExpression' && value.operator === '=') value = value.right;
  return value;
}

/** What a declaration, or an expression that is exported, stands for. */
export function boundOf(expression: TreeNode, file: Outlining, deprecated = false, depth = 0): Bound {
  const node = assignedValue(expression);
  if (node.type === 'VariableDeclarator' && node.init && !node.id.typeAnnotation)
    return boundOf(node.init, file, deprecated);
  const line = file.lineAt(startOf(node));
  const alias = dottedName(node);
  if (alias !== undefined) return { line, alias };
  const imported = importedBy(node, file);
  if (imported) return { line, ...imported };
  const object = objectBound(node, file, line, depth);
  if (object) return object;
  const { bases, ...described } = describedAs(node, file, line);
  if (deprecated) described.deprecated = true;
  if (file.typed && described.kind !== 'function') described.typeParameters = typeParametersOf(node as Callable);
  const bound = boundAs(described, line);
  if (bases?.length) bound.bases = bases;
  const result = depth === 0 && file.resultOf?.(node);
  if (result) bound.result = result;
  return bound;
}
