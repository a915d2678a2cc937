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
  const [holder, name] =
    node.type === 'MemberExpression'
      ? [node.object, keyName(node.property, node.computed)]
      : node.type === 'TSQualifiedName'
        ? [node.left, node.right.name]
        : [];
  return name === undefined ? undefined : dottedName(holder, depth + 1)?.concat('.', name);
}

export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

export const isFunction = (node: TreeNode): node is FunctionNode =>
  node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression' || node.type === 'FunctionDeclaration';

/** Nine nodes in ten are of the kinds that are spelt out here. Listing a node's keys takes several times as long. */
function addChildren(node: TreeNode, nodes: TreeNode[]): unknown {
  switch (node.type) {
    case 'Identifier':
      if (node.typeAnnotation || node.decorators) break;
      return;
    case 'Literal':
    case 'ThisExpression':
      return;
    case 'MemberExpression':
      return nodes.push(node.object, node.property);
    case 'CallExpression':
      if (node.typeArguments || 'typeParameters' in node) break;
      nodes.push(node.callee);
      for (const each of node.arguments) nodes.push(each);
      return;
    case 'BinaryExpression':
    case 'LogicalExpression':
    case 'AssignmentExpression':
      return nodes.push(node.left, node.right);
    case 'ExpressionStatement':
      return nodes.push(node.expression);
    case 'UnaryExpression':
    case 'ReturnStatement':
      return node.argument && nodes.push(node.argument);
    case 'VariableDeclarator':
      return node.init ? nodes.push(node.id, node.init) : nodes.push(node.id);
    case 'VariableDeclaration':
      for (const each of node.declarations) nodes.push(each);
      return;
    case 'BlockStatement':
      for (const each of node.body) nodes.push(each);
      return;
    case 'IfStatement':
    case 'ConditionalExpression':
      nodes.push(node.test, node.consequent);
      return node.alternate && nodes.push(node.alternate);
    case 'Property':
      if ('decorators' in node) break;
      return nodes.push(node.key, node.value);
  }
  for (const key in node) {
    const value = node[key as keyof TreeNode] as unknown as TreeNode | (TreeNode | null)[] | null;
    if (typeof value !== 'object' || value === null) continue;
    if (Array.isArray(value)) {
      for (const child of value) if (child?.type) nodes.push(child);
    } else if (value.type) nodes.push(value);
  }
}

/**
 * Visits each node before its children, without recursion: a chain of operators can be deeper than the stack.
 * What `visit` returns is handed to the node's children.
 */
export function walk<State>(
  root: TreeNode,
  first: State,
  visit: (node: TreeNode, parent: TreeNode, state: State) => State,
) {
  const [nodes, parents, states] = [[root], [root], [first]];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    const state = visit(node, parents.pop()!, states.pop()!);
    addChildren(node, nodes);
    while (parents.length < nodes.length) {
      parents.push(node);
      states.push(state);
    }
  }
}
