// Splits a package's script into its definitions, and finds what each refers to.
import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { type FileLinks, type Referent, type Unit, addMethod, newUnit } from '../../links';
import { lineFinder } from '../../positions';
import { WHOLE_MODULE } from '../../usage';
import { type TreeNode, dottedName, endOf, keyName, startOf, stringIn } from '../nodes';
import { gotten } from '../outline/commonjs';
import type { Parsed } from '../parse';
import { type Names, variablesIn } from './names';
import { isInert } from './inert';
import { addReferences } from './references';
import { declaredBy, exportedBy, importedName, innerValue, isClass, keysTo, loadIn } from './syntax';

/** The language calls these without their names being spelt. */
const IMPLIED = /^(?:constructor|then|next|return|throw|toString|toJSON|valueOf)$/;
const MEMBER_OF = /^([\w$]+)(?:\.prototype)?\.([\w$]+)$/;

class Splitter {
  readonly links: FileLinks;
  /** The nodes at which a unit begins. Null for one that only binds names. */
  readonly owners = new Map<TreeNode, Unit | null>();
  private readonly module: Unit;

  constructor(
    private readonly text: string,
    private readonly names: Names,
    private readonly lineAt: (at: number) => number,
  ) {
    this.module = newUnit('', 0, Infinity);
    this.links = { units: [this.module], bindings: new Map(), exports: new Map(), stars: [] };
  }

  private addUnit(name: string, node: TreeNode, extent = node): Unit {
    const unit = newUnit(name, this.lineAt(startOf(extent)) - 1, this.lineAt(endOf(extent) - 1));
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

  private exportAll(object: TSESTree.ObjectExpression, valueOf = (value: TreeNode) => value): void {
    for (const each of object.properties) {
      const name = each.type === 'Property' ? keyName(each.key, each.computed) : undefined;
      if (name !== undefined)
        addTo(this.links.exports, name, this.targetOf(valueOf((each as TSESTree.Property).value), name, each));
      else if (each.type === 'SpreadElement') this.addStar(each.argument);
    }
  }

  private addStar(node: TreeNode): void {
    const alias = this.aliasOf(node);
    const [target] = alias && 'alias' in alias ? (this.links.bindings.get(alias.alias.join('.')) ?? []) : [alias];
    if (!target || !('module' in target)) return;
    this.links.stars.push(target.module);
    this.owners.set(node, null);
  }

  private readAssignment({ left, right }: TSESTree.AssignmentExpression, given: string, extent: TreeNode): Referent {
    const [exported, written] = [exportedBy(left), dottedName(left) ?? ''];
    if (exported === '' && right.type === 'ObjectExpression' && !given) {
      this.exportAll(right);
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

  /** The ways in which compilers and bundlers spell exports. */
  private readCall({ callee, arguments: [first, second, third] }: TSESTree.CallExpression, statement: TreeNode): void {
    const called = dottedName(innerValue(callee) ?? callee) ?? '';
    const name = stringIn(second);
    if (!first || !second) return;
    if (called === 'Object.defineProperty' && dottedName(first) === 'exports' && name !== undefined && third) {
      addTo(this.links.exports, name, this.targetOf(gotten(third), name, statement));
      this.owners.set(first, null);
    } else if (/(?:__exportStar|__reExport|(?:^|\.)_+export)$/.test(called)) {
      if (second.type === 'ObjectExpression') this.exportAll(second, gotten);
      else for (const each of [first, second]) this.addStar(each);
      for (const each of [first, second]) if (dottedName(each) === 'exports') this.owners.set(each, null);
    }
  }

  private readDeclarator(declarator: TSESTree.VariableDeclarator, extent: TreeNode): void {
    const { id, init } = declarator;
    const names = declaredBy({ type: 'VariableDeclaration', declarations: [declarator] } as TreeNode);
    const target = init && this.targetOf(init, names[0] ?? '', extent);
    for (const name of target ? names : []) {
      const site = this.names.top
        .get(name)!
        .sites.find((each) => startOf(each) >= startOf(id) && endOf(each) <= endOf(id))!;
      const keys = keysTo(site, id)?.map(([key]) => key) ?? [];
      addTo(this.links.bindings, name, extended(target!, keys)!);
    }
  }

  private readModuleSyntax(node: TreeNode): void {
    const { bindings, exports, stars } = this.links;
    const module = 'source' in node ? stringIn(node.source) : undefined;
    const from = (name: string | undefined): Referent => ({ module: module!, path: name === undefined ? [] : [name] });
    if (module !== undefined && !('importKind' in node && node.importKind === 'type')) this.module.loads.push(module);
    if (node.type === 'ImportDeclaration')
      for (const each of node.specifiers) addTo(bindings, each.local.name, from(importedName(each)));
    else if (node.type === 'ExportAllDeclaration') {
      if (node.exported) addTo(exports, keyName(node.exported)!, from(undefined));
      else stars.push(module!);
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const name of node.declaration ? declaredBy(node.declaration) : []) addTo(exports, name, { alias: [name] });
      for (const each of node.specifiers) {
        const local = keyName(each.local)!;
        addTo(exports, keyName(each.exported)!, module === undefined ? { alias: [local] } : from(local));
        this.owners.set(each, null);
      }
      if (node.declaration) this.read(node.declaration);
    } else if (node.type === 'ExportDefaultDeclaration') {
      const name = node.declaration.type.endsWith('Declaration') ? declaredBy(node.declaration)[0] : undefined;
      if (name !== undefined) this.read(node.declaration);
      addTo(
        exports,
        'default',
        name === undefined ? this.targetOf(node.declaration, 'default', node) : { alias: [name] },
      );
    }
  }

  read(node: TreeNode): void {
    if (node.type === 'VariableDeclaration')
      for (const each of node.declarations) this.readDeclarator(each, node.declarations.length > 1 ? each : node);
    else if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration')
      addTo(this.links.bindings, node.id!.name, this.targetOf(node, node.id!.name, node));
    else if (node.type !== 'ExpressionStatement') this.readModuleSyntax(node);
    else if (node.expression.type === 'AssignmentExpression') this.readAssignment(node.expression, '', node);
    else if (node.expression.type === 'CallExpression') {
      const { callee } = node.expression;
      // Babel's `export *` is `Object.keys(_module).forEach(…)`.
      const keys = callee.type === 'MemberExpression' && callee.object.type === 'CallExpression' && callee.object;
      if (
        keys &&
        dottedName(keys.callee) === 'Object.keys' &&
        keys.arguments[0] &&
        this.text.slice(startOf(node), endOf(node)).includes('Object.defineProperty(exports')
      ) {
        this.addStar(keys.arguments[0]);
        if (this.owners.has(keys.arguments[0])) this.owners.set(node, null);
      } else this.readCall(node.expression, node);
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
