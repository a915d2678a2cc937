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
