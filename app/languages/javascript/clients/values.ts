// Follows each expression of a project's file back to the import that it comes from.
import type { TSESTree } from '@typescript-eslint/types';
import { addTo } from '../../../model/multimap';
import { oncePer } from '../../../model/once';
import type { Loader } from '../../surface';
import { type Invocation, type Step, Usage } from '../../usage';
import {
  type TreeNode,
  dottedName,
  isFunction,
  keyName,
  startOf,
  stringIn,
  importedName,
  innerValue,
  isClass,
  loadIn,
} from '../nodes';
import { type Names, type Variable, parentOf, patternAround, keysTo } from './names';

/** The index of an access. Undefined for what comes from no import. */
type Value = number | undefined;
type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;

function keysOf(node: TreeNode | null | undefined): string[] | null {
  if (node?.type !== 'ObjectExpression') return null;
  const keys = node.properties.map((each) => (each.type === 'Property' ? keyName(each.key, each.computed) : undefined));
  return keys.includes(undefined) ? null : (keys as string[]);
}

function callOf(node: TSESTree.CallExpression | TSESTree.NewExpression): Invocation {
  const spreadAt = node.arguments.findIndex(({ type }) => type === 'SpreadElement');
  let taker = parentOf(node);
  while (innerValue(taker)) taker = parentOf(taker);
  return {
    positional: node.arguments.slice(0, spreadAt < 0 ? undefined : spreadAt).map(keysOf),
    named: [],
    spread: spreadAt >= 0,
    constructs: node.type === 'NewExpression',
    discarded: taker.type === 'ExpressionStatement',
  };
}

/** The class whose instance `this` is here. */
function classAround(node: TreeNode): ClassNode | undefined {
  for (let at = node; at.type !== 'Program'; at = parentOf(at)) {
    if (at.type === 'ClassBody') return parentOf(at) as ClassNode;
    if (isFunction(at) && at.type !== 'ArrowFunctionExpression' && parentOf(at).type !== 'MethodDefinition') break;
  }
  return undefined;
}

/** An import in a `try`, or a member that is tested for. */
function isGuarded(node: TreeNode, step: Step): boolean {
  const parent = parentOf(node);
  if (step.kind === 'member')
    return (
      ('test' in parent && parent.test === node) ||
      (parent.type === 'UnaryExpression' && parent.operator === 'typeof') ||
      (parent.type === 'LogicalExpression' && parent.left === node) ||
      (parent.type === 'CallExpression' && parent.optional && parent.callee === node)
    );
  for (let at = node; step.kind === 'import' && at.type !== 'Program' && !isFunction(at); at = parentOf(at)) {
    const holder = parentOf(at);
    if (holder.type === 'TryStatement' && holder.block === at && holder.handler) return true;
  }
  return false;
}

const isEmpty = (node: TreeNode) => node.type === 'Literal' || dottedName(node) === 'undefined';

export class Values {
  readonly usage = new Usage();
  private readonly known = new Map<TreeNode | Variable, Value>();
  /** For each class, by name: where its fields are declared or set. */
  private readonly fieldsOf = oncePer((_: ClassNode) => new Map<string, TreeNode[]>());

  constructor(
    private readonly names: Names,
    private readonly lineAt: (at: number) => number,
  ) {
    for (const node of names.nodes) {
      const isSet = node.type === 'AssignmentExpression' && /^this\.[^.]+$/.test(dottedName(node.left) ?? '');
      if (isSet) this.addField(classAround(node), dottedName(node.left)!.slice('this.'.length), node);
      else if (node.type === 'PropertyDefinition') this.addField(classAround(node), keyName(node.key), node);
      else if (node.type === 'TSParameterProperty')
        this.addField(classAround(node), dottedName(node.parameter), node.parameter);
    }
  }

  private addField(holder: ClassNode | undefined, name: string | undefined, site: TreeNode): void {
    if (holder && name) addTo(this.fieldsOf(holder), name, site);
  }

  /** Adds a step, if there is something to take it from. */
  step(of: Value, step: Step, node: TreeNode, place = node): Value {
    return of === undefined ? of : this.usage.add(step, of, this.lineAt(startOf(place)), isGuarded(node, step));
  }

  member(of: Value, name: string | undefined, node: TreeNode, place = node): Value {
    return this.step(of, name === undefined ? { kind: 'derived' } : { kind: 'member', name }, node, place);
  }

  private imported(module: string | undefined, loader: Loader, node: TreeNode): Value {
    return module === undefined ? undefined : this.step(-1, { kind: 'import', module, loader }, node);
  }

  /** Computes once. What leads back to itself has no value. */
  private once(key: TreeNode | Variable, compute: () => Value): Value {
    if (!this.known.has(key)) this.known.set(key, undefined).set(key, compute());
    return this.known.get(key);
  }

  /** An instance of the type that a declaration is annotated with. */
  private annotated(node: TreeNode, value?: TreeNode | null): Value {
    const annotation = 'typeAnnotation' in node ? (node.typeAnnotation as TreeNode | undefined) : undefined;
    const written = annotation?.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : undefined;
    const type = written?.type === 'TSUnionType' ? written.types[0] : written;
    const keys = keysOf(value) ?? undefined;
    return type?.type === 'TSTypeReference'
      ? this.step(this.of(type.typeName), { kind: 'instance', keys }, type)
      : undefined;
  }

  private parameterOf(holder: TreeNode): Value {
    const call = parentOf(holder);
    if (call.type !== 'CallExpression' || call.callee === holder) return undefined;
    const isThen = call.callee.type === 'MemberExpression' && keyName(call.callee.property) === 'then';
    return isThen && call.arguments[0] === holder
      ? this.of((call.callee as TSESTree.MemberExpression).object)
      : this.step(this.of(call), { kind: 'derived' }, holder);
  }

  /** What a whole pattern, a field or a declared name is set to. Null where it is set to nothing. */
  private givenTo(pattern: TreeNode): Value | null {
    const holder = parentOf(pattern);
    const given = (value: TreeNode | null | undefined, typed = pattern) =>
      this.annotated(typed, value) ?? (value && !isEmpty(value) ? this.of(value) : null);
    if (pattern.type === 'PropertyDefinition') return given(pattern.value);
    if (pattern.type === 'AssignmentExpression') return given(pattern.right);
    if (holder.type === 'AssignmentExpression') return given(holder.right);
    if (holder.type === 'VariableDeclarator') return given(holder.init);
    if (holder.type === 'TSImportEqualsDeclaration') return this.of(holder.moduleReference);
    if (holder.type === 'TSTypeAliasDeclaration')
      return holder.typeAnnotation.type === 'TSTypeReference' ? this.of(holder.typeAnnotation.typeName) : undefined;
    if (holder.type.startsWith('Import') || isClass(holder)) return this.of(holder);
    const typed = pattern.type === 'AssignmentPattern' ? pattern.left : pattern;
    if (isFunction(holder))
      return holder.id === pattern ? undefined : (this.annotated(typed) ?? this.parameterOf(holder));
    return this.annotated(typed);
  }

  private readonly givenOnce = oncePer((pattern: TreeNode) => this.givenTo(pattern));

  /** What is set in several places is only known to come from the first. */
  private agreed(values: (Value | null)[], place: TreeNode): Value {
    const set = values.filter((value) => value !== null);
    const first = set.find((value) => value !== undefined);
    const isDeclared = first !== undefined && this.usage.accesses[first]!.kind === 'instance';
    return set.length > 1 && !isDeclared ? this.step(first, { kind: 'derived' }, place) : first;
  }

  ofVariable(variable: Variable | null | undefined): Value {
    const ofSite = (site: TreeNode) => {
      const pattern = patternAround(site);
      const [whole, keys] = [this.givenOnce(pattern), keysTo(site, pattern)];
      if (whole === null) return whole;
      if (!keys) return this.step(whole, { kind: 'derived' }, site);
      return keys.reduce<Value>((value, [key, node]) => this.member(value, key, node), whole);
    };
    if (!variable) return undefined;
    return this.once(variable, () => this.agreed([...new Set(variable.sites)].map(ofSite), variable.sites[0]!));
  }

  private subclassOf(node: ClassNode): Value {
    const own = new Map<string, number>();
    for (const [name, [site]] of this.fieldsOf(node)) own.set(name, this.lineAt(startOf(site!)));
    for (const each of node.body.body)
      if ('key' in each) own.set(keyName(each.key, each.computed) ?? '', this.lineAt(startOf(each)));
    for (const each of node.implements ?? [])
      this.step(this.of(each.expression), { kind: 'subclass', own, implements: true }, each);
    return node.superClass
      ? this.step(this.of(node.superClass), { kind: 'subclass', own }, node.superClass)
      : undefined;
  }

  private ofMember(node: TSESTree.MemberExpression): Value {
    const name = keyName(node.property, node.computed);
    const holder = node.object.type === 'ThisExpression' ? classAround(node) : undefined;
    const sites = holder && this.fieldsOf(holder).get(name ?? '');
    if (!sites) return this.member(this.of(node.object), name, node, node.property);
    return this.once(sites[0]!.type === 'Identifier' ? parentOf(sites[0]!) : sites[0]!, () =>
      this.agreed(sites.map(this.givenOnce), node),
    );
  }

  private compute(node: TreeNode): Value {
    const [inner, load] = [innerValue(node), loadIn(node)];
    if (inner) return this.of(inner);
    if (load) return this.imported(load.module, load.loader, node);
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return this.ofVariable(this.names.references.get(node));
      case 'ImportDeclaration':
      case 'ExportAllDeclaration':
      case 'ExportNamedDeclaration': {
        const isType = (node.type === 'ImportDeclaration' ? node.importKind : node.exportKind) === 'type';
        return this.imported(stringIn(node.source), isType ? 'types' : 'import', node);
      }
      case 'ImportSpecifier':
      case 'ImportDefaultSpecifier':
        return this.member(this.of(parentOf(node)), importedName(node), node);
      case 'ImportNamespaceSpecifier':
        return this.of(parentOf(node));
      case 'MemberExpression':
        return this.ofMember(node);
      case 'JSXMemberExpression':
        return this.member(this.of(node.object), node.property.name, node);
      case 'TSQualifiedName':
        return this.member(this.of(node.left), node.right.name, node);
      case 'CallExpression':
      case 'NewExpression': {
        const place = node.callee.type === 'MemberExpression' ? node.callee.property : node.callee;
        const call = callOf(node);
        const constructs = call.constructs || node.callee.type === 'Super';
        return this.step(this.of(node.callee), { kind: 'call', ...call, constructs }, node, place);
      }
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.subclassOf(node);
      case 'ThisExpression':
      case 'Super': {
        const holder = classAround(node);
        return holder?.superClass ? this.of(node.type === 'Super' ? holder.superClass : holder) : undefined;
      }
      default:
        return undefined;
    }
  }

  of(node: TreeNode): Value {
    return this.once(node, () => this.compute(node));
  }
}
