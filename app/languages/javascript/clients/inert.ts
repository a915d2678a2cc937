// Whether evaluating an expression runs no code, so that what it holds matters only to those who name it.
import { type TreeNode, dottedName, isFunction, innerValue, isClass } from '../nodes';

const MAKES_DATA = /^(?:Symbol(?:\.for)?|Object\.(?:freeze|create)|RegExp|(?:Weak)?(?:Map|Set)|Math\.\w+)$/;
const CLASS_HELPER = /(?:^|\.)_+(?:extends|inherits\w*|createClass|createSuper)$/;

/** A compiler's class: a function that is called at once, and only builds a constructor. */
function isCompiledClass(callee: TreeNode): boolean {
  if (callee.type !== 'FunctionExpression' || !callee.body.body.some(({ type }) => type === 'FunctionDeclaration'))
    return false;
  return callee.body.body.every((statement) => {
    if (statement.type === 'FunctionDeclaration') return true;
    const node =
      statement.type === 'ReturnStatement' ? statement.argument : 'expression' in statement && statement.expression;
    if (typeof node !== 'object' || !node) return false;
    if (node.type === 'AssignmentExpression')
      return dottedName(node.left)?.includes('.prototype.') && isInert(node.right);
    return node.type === 'CallExpression' ? CLASS_HELPER.test(dottedName(node.callee) ?? '') : isInert(node);
  });
}

function partsOf(node: TreeNode): (TreeNode | null | undefined)[] | null {
  if (isFunction(node) || /^(?:Literal|Identifier|TSIndexSignature)$/.test(node.type)) return [];
  if (isClass(node)) return node.decorators?.length ? null : [node.superClass, ...node.body.body];
  switch (node.type) {
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return node.decorators?.length ? null : [node.key, node.static ? node.value : null];
    case 'Property':
      return [node.key, node.value];
    case 'PrivateIdentifier':
      return [];
    case 'ObjectExpression':
      return node.properties;
    case 'ArrayExpression':
      return node.elements;
    case 'TemplateLiteral':
      return node.expressions;
    case 'MemberExpression':
      return [node.object, node.property];
    case 'UnaryExpression':
    case 'SpreadElement':
      return [node.argument];
    case 'BinaryExpression':
    case 'LogicalExpression':
      return [node.left, node.right];
    case 'ConditionalExpression':
      return [node.test, node.consequent, node.alternate];
    case 'CallExpression':
    case 'NewExpression':
      return MAKES_DATA.test(dottedName(node.callee) ?? '') || isCompiledClass(node.callee) ? node.arguments : null;
    default:
      return node.type.startsWith('TS') && innerValue(node) ? [innerValue(node)] : null;
  }
}

export function isInert(root: TreeNode): boolean {
  const pending = [root];
  for (const node of pending) {
    const parts = partsOf(node);
    if (!parts) return false;
    for (const part of parts) if (part) pending.push(part);
  }
  return true;
}
