// The ways in which a script exports. The API, a project's uses and reach all take them from here.
import type { TSESTree } from '@typescript-eslint/types';
import { WHOLE_MODULE } from '../usage';
import {
  type TreeNode,
  declaredBy,
  dottedName,
  endOf,
  exportedBy,
  innerValue,
  isFunction,
  keyName,
  startOf,
  stringIn,
} from './nodes';

export type Export = { place: TreeNode } & (
  | { name: string; value: TreeNode }
  | { name: string; local: string }
  /** Without a `name` it passes on every name, and without `imported` it gives the module as a whole. */
  | { name: string | undefined; module: string; imported?: string | undefined }
  /** It passes on every name of the first of these that is a module. */
  | { stars: TreeNode[] }
);

/** What a getter returns, or what a property's descriptor holds. */
function gotten(node: TreeNode): TreeNode {
  if (node.type === 'ObjectExpression') {
    const held = node.properties.find(
      (each) => each.type === 'Property' && /^(?:get|value)$/.test(keyName(each.key) ?? ''),
    );
    if (held?.type !== 'Property') return node.properties[0] ?? node;
    return keyName(held.key) === 'get' ? gotten(held.value) : held.value;
  }
  if (!isFunction(node)) return node;
  const [only] = node.body.type === 'BlockStatement' ? node.body.body : [];
  return only?.type === 'ReturnStatement' ? (only.argument ?? only) : node.body;
}

export function propertiesOf(
  { properties }: TSESTree.ObjectExpression,
  valueOf = (value: TreeNode) => value,
): Export[] {
  return properties.map((place) => {
    if (place.type === 'SpreadElement') return { place, stars: [place.argument] };
    const name = keyName(place.key, place.computed);
    return name === undefined ? { place, stars: [] } : { place, name, value: valueOf(place.value) };
  });
}

/** How compilers and bundlers spell exports. */
function exportsOfCall(place: TSESTree.CallExpression, text: string): Export[] {
  const {
    callee,
    arguments: [first, second, third],
  } = place;
  // Babel writes `export *` as `Object.keys(_module).forEach(…)`.
  const keys = callee.type === 'MemberExpression' && callee.object.type === 'CallExpression' && callee.object;
  const copies = () =>
    /defineProperty\(exports, key\b|exports\[key\] = /.test(text.slice(startOf(place), endOf(place)));
  if (keys && dottedName(keys.callee) === 'Object.keys' && copies()) return [{ place, stars: keys.arguments }];
  if (!first || !second) return [];
  const [called, name] = [dottedName(innerValue(callee) ?? callee) ?? '', stringIn(second)];
  if (
    called === 'Object.defineProperty' &&
    name !== undefined &&
    /^(?:module\.)?exports$/.test(dottedName(first) ?? '')
  )
    return [{ place, name, value: third ? gotten(third) : second }];
  if (!/(?:__exportStar|__reExport|(?:^|\.)_+export)$/.test(called)) return [];
  return second.type === 'ObjectExpression' ? propertiesOf(second, gotten) : [{ place, stars: [first, second] }];
}

/** What a statement, an assignment or a call exports by itself. */
export function exportsOf(place: TreeNode, text: string): Export[] {
  switch (place.type) {
    case 'ExportAllDeclaration':
      return [{ place, name: place.exported ? keyName(place.exported) : undefined, module: place.source.value }];
    case 'ExportNamedDeclaration':
      if (place.declaration) return declaredBy(place.declaration).map((name) => ({ place, name, local: name }));
      return place.specifiers.map((each) => {
        const [name, local] = [keyName(each.exported)!, each.local && keyName(each.local)];
        return place.source
          ? { place: each, name, module: place.source.value, imported: local }
          : { place: each, name, local: local! };
      });
    case 'ExportDefaultDeclaration': {
      const [local] = /Declaration$|^TSDeclareFunction$/.test(place.declaration.type)
        ? declaredBy(place.declaration)
        : [];
      return [local ? { place, name: 'default', local } : { place, name: 'default', value: place.declaration }];
    }
    case 'TSExportAssignment':
      return [{ place, name: WHOLE_MODULE, value: place.expression }];
    case 'AssignmentExpression': {
      const name = exportedBy(place.left);
      return name === undefined ? [] : [{ place, name: name || WHOLE_MODULE, value: place.right }];
    }
    default:
      return place.type === 'CallExpression' ? exportsOfCall(place, text) : [];
  }
}
