// Gives each unit of a script the names, members and modules that its code mentions.
import { addTo } from '../../../model/multimap';
import { type Chain, type FileLinks, type Unit, noteString } from '../../links';
import { type TreeNode, keyName, startOf, stringIn, innerValue, loadIn } from '../nodes';
import { type Names, parentOf } from './names';

/** The members that are taken of a node, one after the other. */
function membersAfter(start: TreeNode): Chain {
  const members: Chain = [];
  for (let node = start, parent = parentOf(node); ; node = parent, parent = parentOf(node)) {
    if (innerValue(parent) === node) continue;
    const name =
      parent.type === 'MemberExpression' && parent.object === node && keyName(parent.property, parent.computed);
    if (!name) return members;
    members.push(name);
  }
}

/** `owners` has the nodes at which a unit begins, and null for those that only bind names. */
export function addReferences(
  { nodes, references }: Names,
  { units, bindings }: FileLinks,
  owners: Map<TreeNode, Unit | null>,
  lineAt: (at: number) => number,
): void {
  const module = units[0]!;
  owners.set(nodes[0]!, module);
  for (const node of nodes) {
    const parent = parentOf(node);
    if (!owners.has(node)) owners.set(node, owners.get(parent)!);
    const [unit, load] = [owners.get(node), loadIn(node)];
    if (load?.module !== undefined) (unit ?? module).loads.push(load.module);
    if (!unit) continue;
    if (load?.module !== undefined && parent.type !== 'ExpressionStatement') {
      // The module gets a name that no variable can have.
      const name = `"${load.module}"`;
      if (!bindings.has(name)) addTo(bindings, name, { module: load.module, path: [] });
      unit.chains.push([name, ...membersAfter(node)]);
    } else if (load && load.module === undefined) unit.dynamic.push(lineAt(startOf(node)));
    else if (node.type === 'Identifier' && references.has(node)) {
      const variable = references.get(node);
      if (variable ? variable.isTop : node.name === 'exports') unit.chains.push([node.name, ...membersAfter(node)]);
      else if (node.name === 'module' && membersAfter(node)[0] === 'exports') unit.chains.push(membersAfter(node));
    } else if (node.type === 'MemberExpression') {
      const isOwn = node.object.type === 'ThisExpression' || node.object.type === 'Super';
      (isOwn ? unit.own : unit.members).add(keyName(node.property, node.computed) ?? '');
    } else if (node.type === 'Property' && parent.type === 'ObjectPattern') unit.members.add(keyName(node.key) ?? '');
    else if (node.type === 'TemplateLiteral') noteString(unit, node.quasis[0]!.value.raw, node.expressions.length > 0);
    else if (stringIn(node) !== undefined)
      noteString(unit, stringIn(node)!, parent.type === 'BinaryExpression' && parent.operator === '+');
  }
  if (!bindings.has('exports')) addTo(bindings, 'exports', { module: '', path: [] });
}
