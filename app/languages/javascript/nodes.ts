// Both parsers give ESTree, with TypeScript's additions.
import type { TSESTree } from '@typescript-eslint/types';
import type { Extent } from '../positions';

export type TreeNode = TSESTree.Node;

export const startOf = (node: TreeNode): number => (node as unknown as Extent).start;
export const endOf = (node: TreeNode): number => (node as unknown as Extent).end;
export const extentOf = (node: TreeNode): Extent => ({ start: startOf(node), end: endOf(node) });

const MAX_NAME_PARTS = 12;

export function stringIn(node: TreeNode | null | undefined): string | undefined {
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]!.value.cooked ?? undefined;
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The name of a property or an export. Undefined for one that is computed at run time. */
export function keyName(key: TreeNode, computed = false): string | undefined {
  if (!computed && key.type === 'Identifier') return key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' ? String(key.value) : stringIn(key);
}

/** `a.b.c`, for an expression or a type's name that is nothing else. */
export function dottedName(node: TreeNode | null | undefined, depth = 0): string | undefined {
  if (!node || depth > MAX_NAME_PARTS) return undefined;
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'ThisExpression') return 'this';
  if (node.type === 'TSQualifiedName') return dottedName(node.left, depth + 1)?.concat('.', node.right.name);
  if (node.type !== 'MemberExpression') return undefined;
  const name = keyName(node.property, node.computed);
  return name === undefined ? undefined : dottedName(node.object, depth + 1)?.concat('.', name);
}

export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

export const isFunction = (node: TreeNode): node is FunctionNode =>
  node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression' || node.type === 'FunctionDeclaration';

const INTEROP = /(?:^|\.)_+(?:import(?:Star|Default)|toESM|toCommonJS|interop\w+)$/;

/** The expression whose value this one has, past `await`, a cast or a compiler's wrapper for an import. */
export function innerValue(node: TreeNode): TreeNode | undefined {
  switch (node.type) {
    case 'AwaitExpression':
      return node.argument;
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
    case 'TSInstantiationExpression':
      return node.expression;
    case 'SequenceExpression':
      return node.expressions.at(-1);
    case 'CallExpression':
      return INTEROP.test(dottedName(node.callee) ?? '') ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}

/** For `require(…)` and `import(…)`. The module is undefined where its name is computed. */
export function loadIn(node: TreeNode): { module: string | undefined; loader: 'import' | 'require' } | undefined {
  if (node.type === 'ImportExpression') return { module: stringIn(node.source), loader: 'import' };
  if (node.type === 'TSExternalModuleReference') return { module: stringIn(node.expression), loader: 'require' };
  const isRequire =
    node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.callee.name === 'require';
  return isRequire ? { module: stringIn(node.arguments[0]), loader: 'require' } : undefined;
}

/** The name that an import's specifier takes from its module. Undefined for the module as a whole. */
export function importedName(specifier: TSESTree.ImportClause): string | undefined {
  if (specifier.type === 'ImportSpecifier') return keyName(specifier.imported);
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : undefined;
}

/** For a target such as `exports.a`, the name that it exports. Empty for `module.exports` itself. */
export function exportedBy(target: TreeNode): string | undefined {
  if (target.type !== 'MemberExpression') return undefined;
  const [owner, name] = [dottedName(target.object) ?? '', keyName(target.property, target.computed)];
  return owner === 'module' && name === 'exports' ? '' : (/^(?:module\.)?exports$/.test(owner) && name) || undefined;
}

export const isClass = (node: TreeNode): node is TSESTree.ClassDeclaration | TSESTree.ClassExpression =>
  node.type === 'ClassDeclaration' || node.type === 'ClassExpression';

/** The names that a declaration, or one of its declarators, binds. */
export function declaredBy(declaration: TreeNode): string[] {
  const pending: (TreeNode | null)[] =
    declaration.type === 'VariableDeclaration'
      ? declaration.declarations.map(({ id }) => id)
      : ['id' in declaration ? (declaration.id ?? null) : null];
  for (const node of pending) {
    if (node?.type === 'ObjectPattern') for (const each of node.properties) pending.push(each);
    else if (node?.type === 'ArrayPattern') for (const each of node.elements) pending.push(each);
    else if (node?.type === 'Property') pending.push(node.value);
    else if (node?.type === 'AssignmentPattern') pending.push(node.left);
    else if (node?.type === 'RestElement') pending.push(node.argument);
  }
  return pending.flatMap((node) => (node?.type === 'Identifier' ? node.name : []));
}
