// What a project's script imports, does with it, and passes on.
import { packageOfTypes } from '../../../model/types-packages';
import { NO_PARSE, type Unread } from '../../language';
import { lineFinder } from '../../positions';
import { type Clients, Usage, WHOLE_MODULE, spelling } from '../../usage';
import { type Export, exportsOf, propertiesOf } from '../exports';
import { type TreeNode, keyName, startOf, stringIn, declaredBy, exportedBy, innerValue, loadIn } from '../nodes';
import { firstParse } from '../read';
import { isDeclarationFile } from '../resolve';
import { type Names, variablesIn, parentOf } from './names';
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

function addExport(each: Export, statement: TreeNode, values: Values, { top }: Names): void {
  const { exports, stars } = values.usage;
  let value: number | undefined;
  if ('stars' in each) value = each.stars.map((star) => values.of(star)).find((found) => found !== undefined);
  else if ('local' in each) value = values.ofVariable(top.get(each.local));
  else if ('value' in each) value = values.of(each.value);
  else value = each.imported ? values.member(values.of(statement), each.imported, each.place) : values.of(statement);
  if (value === undefined) return;
  if ('stars' in each || each.name === undefined) stars.push(value);
  else exports.set(each.name, value);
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

/** A comment comes first, so that an import within it is passed over. */
const STYLE_IMPORT =
  /\/\*[^]*?(?:\*\/|$(?![^]))|^[ \t]*\/\/.*|@(?:import|use|forward|plugin|reference)\s+(?:\([\w, ]{1,40}\)\s*)?(?:url\(\s*)?["'](?:~|pkg:)?([^"'\n]{1,300})["']|"[^"\n]*"|'[^'\n]*'/gm;

function withStyleImports(usage: Usage, text: string): Usage {
  const lineAt = lineFinder(text);
  for (const { 1: module, index } of text.matchAll(STYLE_IMPORT))
    if (module) usage.add({ kind: 'import', module, loader: 'style' }, -1, lineAt(index));
  return usage;
}

async function usageOfScript(source: string, path: string): Promise<Usage | Unread> {
  if (/\.(?:s?css|sass|less)$/.test(path)) return withStyleImports(new Usage(), source);
  const isComponent = /\.(?:vue|svelte)$/.test(path);
  const text = isComponent ? scriptsOf(source) : source;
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
      for (const name of declaredBy(node)) values.ofVariable(names.top.get(name));
    const isNamed = names.references.has(node) || /(?:MemberExpression|QualifiedName)$/.test(node.type);
    const value = isNamed || FOLLOWED.test(node.type) ? values.of(node) : undefined;
    if ((isNamed || load) && !isFollowedOn(node)) {
      const parent = parentOf(node);
      const isOnlyCompared = parent.type === 'BinaryExpression' && parent.operator === 'instanceof';
      values.step(value, { kind: 'value', inType: HOLDS_TYPE.test(parent.type), isOnlyCompared }, node);
    }
    for (const each of exportsOf(node, text)) {
      const object =
        'value' in each && each.name === WHOLE_MODULE && each.value.type === 'ObjectExpression' && each.value;
      for (const inner of object ? propertiesOf(object) : [each]) addExport(inner, node, values, names);
    }
  }
  return isComponent ? withStyleImports(usage, source) : usage;
}

export const SCRIPT_CLIENTS: Clients = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte|s?css|sass|less)$/,
  otherFiles: /\.(?:astro|mdx|coffee)$/,
  separator: '/',
  spells: spelling("'", '"', '`', '~', 'pkg:'),
  importName: packageOfTypes,
  usageOf: usageOfScript,
  linking: { plainBases: /^(?:\w*Error|Object|Array|Map|Set|Date|EventEmitter)$/ },
};
