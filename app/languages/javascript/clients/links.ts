// Splits a package's script into its definitions, and finds what each refers to.
import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { type Chain, type Eager, type FileLinks, type Referent, Unit, addMethod, noteString } from '../../links';
import { lineFinder } from '../../positions';
import { WHOLE_MODULE } from '../../usage';
import { type Export, exportsOf, propertiesOf } from '../exports';
import {
  type TreeNode,
  declaredBy,
  dottedName,
  endOf,
  exportedBy,
  importedName,
  innerValue,
  isClass,
  isFunction,
  keyName,
  loadIn,
  startOf,
  stringIn,
} from '../nodes';
import type { Parsed } from '../parse';
import { type Names, keysTo, parentOf, variablesIn } from './names';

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
  if (isFunction(node) || /^(?:Literal|(?:Private)?Identifier|TSIndexSignature)$/.test(node.type)) return [];
  if (isClass(node)) return node.decorators?.length ? null : [node.superClass, ...node.body.body];
  switch (node.type) {
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return node.decorators?.length ? null : [node.key, node.static ? node.value : null];
    case 'Property':
      return [node.key, node.value];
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

/** Whether evaluating an expression runs no code, so that what it holds matters only to those who name it. */
function isInert(root: TreeNode): boolean {
  const pending = [root];
  for (const node of pending) {
    const parts = partsOf(node);
    if (!parts) return false;
    for (const part of parts) if (part) pending.push(part);
  }
  return true;
}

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

const eagerAt = (node: TreeNode): Eager => ({
  isData: /^(?:(?:Object|Array|Unary|Binary|New)Expression|(?:Template)?Literal)$/.test(node.type),
  called: [],
  passed: [],
  named: [],
  methods: new Set(),
  members: new Set(),
  callsValues: false,
});

const isCall = (node: TreeNode) => /^(?:Call|New|TaggedTemplate)Expression$/.test(node.type);

/** What a call does with an expression, or with the members that are taken of it. */
function partInCall(start: TreeNode): 'called' | 'passed' | undefined {
  let node = start;
  const leadsOn = (parent: TreeNode) =>
    innerValue(parent) === node ||
    (parent.type === 'MemberExpression' && parent.object === node) ||
    /^(?:(?:Conditional|Logical|Sequence|Array)Expression|SpreadElement)$/.test(parent.type);
  while (leadsOn(parentOf(node))) node = parentOf(node);
  const parent = parentOf(node);
  if (isClass(parent) || parent.type === 'Decorator') return 'called';
  if (!isCall(parent)) return undefined;
  return 'arguments' in parent && parent.callee !== node ? 'passed' : 'called';
}

/** A function that is assigned to a member or returned waits for someone to take it. */
function isStored(node: TreeNode): boolean {
  const parent = parentOf(node);
  if (parent.type === 'AssignmentExpression') return parent.left.type === 'MemberExpression';
  return parent.type === 'ReturnStatement' && !partInCall(holderOf(parent));
}

function holderOf(start: TreeNode): TreeNode {
  let node = start;
  while (!isFunction(node) && node.type !== 'Program') node = parentOf(node);
  return node;
}

/** `chain` is what the node added to its unit's chains, if anything. */
function noteEager(eager: Eager, node: TreeNode, chain: Chain | undefined, { references }: Names): void {
  const part = chain || /^(?:Identifier|MemberExpression)$/.test(node.type) ? partInCall(node) : undefined;
  if (chain) eager.named.push(chain);
  const name = node.type === 'MemberExpression' ? keyName(node.property, node.computed) : undefined;
  const parent = parentOf(node);
  const isSet = parent.type === 'AssignmentExpression' && parent.left === node;
  if (name !== undefined && !isSet) eager.members.add(name);
  if (chain && part) eager[part].push(chain);
  else if (part !== 'called') return;
  else if (node.type === 'MemberExpression') {
    if (name !== undefined) eager.methods.add(name);
    eager.callsValues ||= name === undefined;
  } else if (parent.type !== 'MemberExpression' || /^(?:call|apply)$/.test(keyName(parent.property) ?? ''))
    eager.callsValues ||= references.get(node)?.sites.some((site) => !namesFunction(site)) ?? false;
}

/** The body of a function that a unit defines for itself is a part of that unit. */
function namesFunction(site: TreeNode): boolean {
  const parent = parentOf(site);
  const value = parent.type === 'VariableDeclarator' ? parent.init : parent;
  return 'id' in parent && parent.id === site && value !== null && isFunction(value);
}

/** `owners` has the nodes at which a unit begins, and null for those that only bind names. */
function addReferences(
  names: Names,
  { units, bindings }: FileLinks,
  owners: Map<TreeNode, Unit | null>,
  lineAt: (at: number) => number,
): void {
  const [{ nodes, references }, module] = [names, units[0]!];
  const stored = new Set<TreeNode>();
  owners.set(nodes[0]!, module);
  module.eager = eagerAt(nodes[0]!);
  for (const node of nodes) {
    const parent = parentOf(node);
    if (!owners.has(node) && (stored.has(parent) || (isFunction(node) && isStored(node)))) stored.add(node);
    if (!owners.has(node)) owners.set(node, owners.get(parent)!);
    const [unit, load] = [owners.get(node), loadIn(node)];
    if (load?.module !== undefined) (unit ?? module).loads.push(load.module);
    if (!unit) continue;
    const known = unit.chains.length;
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
    if (!stored.has(node)) noteEager(unit.eager!, node, unit.chains[known], names);
  }
  if (!bindings.has('exports')) addTo(bindings, 'exports', { module: '', path: [] });
}

/** The language calls these without their names being spelt. */
const IMPLIED = /^(?:constructor|then|next|return|throw|toString|toJSON|valueOf)$/;
const MEMBER_OF = /^([\w$]+)(?:\.prototype)?\.([\w$]+)$/;

class Splitter {
  private readonly module = new Unit();
  readonly links: FileLinks = { units: [this.module], bindings: new Map(), exports: new Map(), stars: [] };
  /** The nodes at which a unit begins. Null for one that only binds names. */
  readonly owners = new Map<TreeNode, Unit | null>();

  constructor(
    private readonly text: string,
    private readonly names: Names,
    private readonly lineAt: (at: number) => number,
  ) {}

  private addUnit(name: string, node: TreeNode, extent = node): Unit {
    const unit = new Unit(name, this.lineAt(startOf(extent)) - 1, this.lineAt(endOf(extent) - 1));
    unit.eager = eagerAt(node);
    this.links.units.push(unit);
    this.owners.set(node, unit);
    if (!isClass(node)) return unit;
    if (node.superClass) unit.bases.push((dottedName(node.superClass) ?? '?').split('.'));
    for (const each of node.body.body)
      if (each.type === 'MethodDefinition') this.addMethod(unit, keyName(each.key, each.computed), each);
    return unit;
  }

  private addMethod(holder: Unit, name: string | undefined, node: TreeNode, extent = node): void {
    const method = this.addUnit(`${holder.name}.${name ?? '[…]'}`, node, extent);
    addMethod(holder, name ?? '', method);
    if (name === undefined || IMPLIED.test(name)) holder.implied.push(method);
  }

  /** For an expression that only names something. */
  private aliasOf(node: TreeNode): Referent | undefined {
    const [inner, load] = [innerValue(node), loadIn(node)];
    if (inner) return this.aliasOf(inner);
    if (load?.module !== undefined) return { module: load.module, path: [] };
    if (node.type === 'Identifier')
      return this.names.top.has(node.name) || node.name === 'exports' ? { alias: [node.name] } : undefined;
    const name = node.type === 'MemberExpression' ? keyName(node.property, node.computed) : undefined;
    return name === undefined ? undefined : extended(this.aliasOf((node as TSESTree.MemberExpression).object), [name]);
  }

  /** What runs when the module loads stays in the module's own unit. */
  private targetOf(node: TreeNode, name: string, extent: TreeNode): Referent {
    const alias = this.aliasOf(node);
    if (alias) {
      this.owners.set(node, null);
      return alias;
    }
    if (node.type === 'AssignmentExpression' && node.operator === '=') return this.readAssignment(node, name, extent);
    return { unit: isInert(node) ? this.addUnit(name, node, extent) : this.module };
  }

  private addStar(node: TreeNode): boolean {
    const alias = this.aliasOf(node);
    const [target] = alias && 'alias' in alias ? (this.links.bindings.get(alias.alias.join('.')) ?? []) : [alias];
    if (!target || !('module' in target)) return false;
    this.links.stars.push(target.module);
    this.owners.set(node, null);
    return true;
  }

  private addExport(each: Export): void {
    const { exports, stars } = this.links;
    const { place } = each;
    if (place.type === 'ExportSpecifier') this.owners.set(place, null);
    if ('stars' in each) {
      const isFound = each.stars.some((star) => this.addStar(star));
      // A loop that copies the names would otherwise count as a use of each.
      if (isFound && place.type === 'CallExpression' && place.arguments.some(isFunction)) this.owners.set(place, null);
    } else if ('value' in each) addTo(exports, each.name, this.targetOf(each.value, each.name, place));
    else if ('local' in each) addTo(exports, each.name, { alias: [each.local] });
    else if (each.name === undefined) stars.push(each.module);
    else addTo(exports, each.name, { module: each.module, path: each.imported ? [each.imported] : [] });
  }

  private readAssignment({ left, right }: TSESTree.AssignmentExpression, given: string, extent: TreeNode): Referent {
    const [exported, written] = [exportedBy(left), dottedName(left) ?? ''];
    if (exported === '' && right.type === 'ObjectExpression' && !given) {
      for (const each of propertiesOf(right)) this.addExport(each);
      return { unit: this.module };
    }
    if (exported !== undefined || left.type === 'Identifier') {
      const own = 'id' in right ? dottedName(right.id) : undefined;
      const target = this.targetOf(right, given || exported || own || written, extent);
      if (exported === undefined) addTo(this.links.bindings, written, target);
      else if (right.type !== 'UnaryExpression') addTo(this.links.exports, exported || WHOLE_MODULE, target);
      this.owners.set(left, null);
      return target;
    }
    const [, holder = '', name] = MEMBER_OF.exec(written) ?? [];
    const [owner] = this.links.bindings.get(holder) ?? [];
    if (owner && 'unit' in owner && owner.unit !== this.module && (isInert(right) || this.aliasOf(right))) {
      this.addMethod(owner.unit, name, right, extent);
      this.owners.set(left, null);
    }
    return { unit: this.module };
  }

  private readDeclarator(declarator: TSESTree.VariableDeclarator, extent: TreeNode): void {
    const { id, init } = declarator;
    const names = declaredBy(declarator);
    const target = init && this.targetOf(init, names[0] ?? '', extent);
    for (const name of target ? names : []) {
      const site = this.names.top
        .get(name)!
        .sites.find((each) => startOf(each) >= startOf(id) && endOf(each) <= endOf(id))!;
      const keys = keysTo(site, id)?.map(([key]) => key) ?? [];
      addTo(this.links.bindings, name, extended(target!, keys)!);
    }
  }

  read(statement: TreeNode): void {
    const node = statement.type === 'ExpressionStatement' ? statement.expression : statement;
    const module = 'source' in node ? stringIn(node.source) : undefined;
    if (module !== undefined && !('importKind' in node && node.importKind === 'type')) this.module.loads.push(module);
    if (node.type === 'VariableDeclaration')
      for (const each of node.declarations) this.readDeclarator(each, node.declarations.length > 1 ? each : node);
    else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration')
      addTo(this.links.bindings, node.id!.name, this.targetOf(node, node.id!.name, node));
    else if (node.type === 'AssignmentExpression') this.readAssignment(node, '', statement);
    else if (node.type === 'ImportDeclaration')
      for (const each of node.specifiers)
        addTo(this.links.bindings, each.local.name, { module: module!, path: [importedName(each) ?? []].flat() });
    else {
      const exported = exportsOf(node, this.text);
      if ('declaration' in node && node.declaration && exported.some((each) => 'local' in each))
        this.read(node.declaration);
      for (const each of exported) this.addExport(each);
      for (const each of node.type === 'CallExpression' && exported.length > 0 ? node.arguments : [])
        if (dottedName(each) === 'exports') this.owners.set(each, null);
    }
  }
}

function extended(target: Referent | undefined, path: string[]): Referent | undefined {
  if (!target || 'unit' in target) return target;
  return 'alias' in target ? { alias: [...target.alias, ...path] } : { ...target, path: [...target.path, ...path] };
}

export function linksOfScript(text: string, parsed: Parsed): FileLinks {
  const [names, lineAt] = [variablesIn(parsed.program), lineFinder(text)];
  const splitter = new Splitter(text, names, lineAt);
  const isHoisted = ({ type }: TreeNode) => type === 'FunctionDeclaration';
  for (const hoisted of [true, false])
    for (const statement of parsed.program.body) if (isHoisted(statement) === hoisted) splitter.read(statement);
  addReferences(names, splitter.links, splitter.owners, lineAt);
  return splitter.links;
}
