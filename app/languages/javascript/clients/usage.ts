// What a project's script imports, does with it, and passes on.
import { NO_PARSE, type Unread } from '../../language';
import { lineFinder } from '../../positions';
import { type Clients, type Usage, WHOLE_MODULE, spelling } from '../../usage';
import { type TreeNode, keyName, startOf, stringIn } from '../nodes';
import { firstParse } from '../read';
import { isDeclarationFile } from '../resolve';
import { type Names, variablesIn, parentOf } from './names';
import { declaredBy, exportedBy, innerValue, loadIn } from './syntax';
import { Values } from './values';

const FOLLOWED = /^(?:Import\w+|Export(?:All|Named)Declaration|(?:Call|New|Member|Class)Expression|ClassDeclaration)$/;

const HOLDS_TYPE = /^TS(?:TypeReference|ClassImplements|InterfaceHeritage|ExpressionWithTypeArguments)$/;

/** Whether what takes a node's value is followed itself. */
function isFollowedOn(node: TreeNode): boolean {
  const parent = parentOf(node);
  if (innerValue(parent) === node) return isFollowedOn(parent);
  if (parent.type === 'AssignmentExpression')
    return parent.left.type === 'Identifier' || exportedBy(parent.left) !== undefined;
  const taken = ['object', 'callee', 'init', 'superClass', 'left'].some((field) => Reflect.get(parent, field) === node);
  return taken || parent.type.startsWith('Export') || parent.type === 'ExpressionStatement';
}

function addExports(node: TreeNode, values: Values, { top }: Names): void {
  const { exports, stars } = values.usage;
  const offer = (name: string | undefined, value: number | undefined) =>
    name !== undefined && value !== undefined && exports.set(name, value);
  const offerObject = (object: TreeNode) => {
    for (const each of object.type === 'ObjectExpression' ? object.properties : []) {
      const value = values.of(each.type === 'Property' ? each.value : each.argument);
      if (each.type === 'Property') offer(keyName(each.key, each.computed), value);
      else if (value !== undefined) stars.push(value);
    }
  };
  if (node.type === 'ExportAllDeclaration') {
    if (node.exported) offer(keyName(node.exported), values.of(node));
    else stars.push(values.of(node)!);
  } else if (node.type === 'ExportNamedDeclaration') {
    for (const name of node.declaration ? declaredBy(node.declaration) : [])
      offer(name, values.ofVariable(top.get(name)));
    for (const each of node.specifiers)
      offer(
        keyName(each.exported),
        node.source ? values.member(values.of(node), keyName(each.local), each) : values.of(each.local),
      );
  } else if (node.type === 'ExportDefaultDeclaration') offer('default', values.of(node.declaration));
  else if (node.type === 'TSExportAssignment') offer(WHOLE_MODULE, values.of(node.expression));
  else if (node.type === 'AssignmentExpression') {
    const name = exportedBy(node.left);
    if (name === '') offerObject(node.right);
    if (name !== undefined) offer(name || WHOLE_MODULE, values.of(node.right));
  }
}

/** A component's file with all but its scripts blanked. */
function scriptsOf(text: string): string {
  let [scripts, from] = ['', 0];
  for (const { index, 0: tag } of text.matchAll(/<script\b[^<>]{0,500}>/g)) {
    const start = index + tag.length;
    if (start < from) continue;
    const end = text.indexOf('</script', start);
    if (end < 0) break;
    scripts += text.slice(from, start).replace(/[^\n]+/g, '') + text.slice(start, end);
    from = end;
  }
  return scripts;
}

async function usageOfScript(source: string, path: string): Promise<Usage | Unread> {
  const text = /\.(?:vue|svelte)$/.test(path) ? scriptsOf(source) : source;
  const typed = isDeclarationFile(path) ? 'declarations' : path.endsWith('.tsx') ? 'tsx' : 'typescript';
  const parsed = await firstParse(text, /\.[cm]?jsx?$/.test(path) ? 'javascript' : typed);
  if (!parsed?.exact) return { unread: NO_PARSE, stopped: false };
  const [names, lineAt] = [variablesIn(parsed.program), lineFinder(text)];
  const values = new Values(names, lineAt);
  const { usage } = values;
  for (const node of names.nodes) {
    const load = loadIn(node);
    if (load && load.module === undefined) usage.dynamic.push(lineAt(startOf(node)));
    if (node.type === 'MemberExpression') usage.members.add(keyName(node.property, node.computed) ?? '');
    if (node.type === 'Property') usage.members.add(keyName(node.key, node.computed) ?? '');
    if (stringIn(node) !== undefined) usage.strings.set(stringIn(node)!, lineAt(startOf(node)));
    if (node.type === 'VariableDeclarator' && parentOf(parentOf(node)).type === 'Program')
      for (const name of declaredBy({ ...parentOf(node), declarations: [node] } as TreeNode))
        values.ofVariable(names.top.get(name));
    const isNamed = names.references.has(node) || /(?:MemberExpression|QualifiedName)$/.test(node.type);
    const value = isNamed || FOLLOWED.test(node.type) ? values.of(node) : undefined;
    if ((isNamed || load) && !isFollowedOn(node))
      values.step(value, { kind: 'value', inType: HOLDS_TYPE.test(parentOf(node).type) }, node);
    addExports(node, values, names);
  }
  return usage;
}

export const SCRIPT_CLIENTS: Clients = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  otherFiles: /\.(?:astro|mdx|coffee)$/,
  separator: '/',
  spells: spelling("'", '"', '`'),
  usageOf: usageOfScript,
  linking: { plainBases: /^(?:\w*Error|Object|Array|Map|Set|Date|EventEmitter)$/ },
};
