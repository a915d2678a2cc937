// Resolves the names in one file to where they come from: `cp.exec` to `child_process.exec`.
import type { TSESTree } from '@typescript-eslint/types';
import type { Body, CallSite, NamedValue, Sketch } from '../calls/sketch';
import type { Extent } from '../positions';
import {
  type TreeNode,
  dottedName,
  endOf,
  extentOf,
  isFunction,
  keyName,
  startOf,
  stringIn,
  exportedBy,
  innerValue,
} from './nodes';
import type { Survey } from './survey';

const MAX_DEPTH = 12;
const GLOBAL_OBJECT = /^(?:globalThis|window|global|self)\./;
const LOADERS = /^(?:_*require|process\.getBuiltinModule|(?:process\.mainModule|module)\.require)$/;
const INTEROP = /(?:toESM|importStar|importDefault|interop\w{1,40}|promisify)$/;

/** A string, which may be written as a sum of strings. */
function sumIn(node: TreeNode | undefined, depth = 0): string | undefined {
  if (node?.type !== 'BinaryExpression' || node.operator !== '+' || depth > MAX_DEPTH) return stringIn(node);
  const right = stringIn(node.right);
  return right === undefined ? undefined : sumIn(node.left, depth + 1)?.concat(right);
}

const moduleName = (node: TreeNode | undefined) => sumIn(node)?.replace(/^node:/, '');

const isSurelyFunction = (node: TreeNode) =>
  isFunction(node) || (node.type === 'MemberExpression' && keyName(node.property, node.computed) === 'constructor');

/** As in `require('a')`, `require('a').b` and `interop(require('a'))`. */
function isRequired(node: TreeNode | undefined, depth = 0): boolean {
  if (depth > 2) return false;
  if (node?.type === 'MemberExpression') return isRequired(node.object, depth + 1);
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier') return false;
  return LOADERS.test(node.callee.name) || (INTEROP.test(node.callee.name) && isRequired(node.arguments[0], depth + 1));
}

class Names {
  /** For each local name: the full name that an import gave it, or the expression last assigned to it. */
  readonly bound = new Map<string, { prefix: string } | { value: TreeNode; member: string }>();
  /** Declared in the file, and so not the built-in of that name. */
  private readonly own = new Set<string>();

  constructor({ binders, calls }: Survey) {
    for (const { node } of binders.toSorted((a, b) => a.start - b.start)) {
      if (node.type === 'ImportDeclaration') this.readImport(node);
      else if (node.type === 'VariableDeclarator') this.readDeclarator(node.id, node.init!);
      else if (node.type === 'FunctionDeclaration' && node.id) this.own.add(node.id.name);
    }
    // A bundler declares a module's variables first, and loads into them later.
    for (const { node } of binders) {
      if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier') continue;
      if (isRequired(node.right) && !this.bound.has(node.left.name)) this.readDeclarator(node.left, node.right);
    }
    for (const { node } of calls) if (node.type === 'CallExpression') this.readAwaitedImport(node);
  }

  /** As in `import('a').then(({ b }) => b())`. */
  private readAwaitedImport({ callee, arguments: [first] }: TSESTree.CallExpression): void {
    if (callee.type !== 'MemberExpression' || callee.object.type !== 'ImportExpression') return;
    const target = first && isFunction(first) && first.params[0];
    // A minifier gives the same short name to much else.
    if (target && (target.type !== 'Identifier' || target.name.length > 1)) this.readDeclarator(target, callee.object);
  }

  private readImport({ source, specifiers }: TSESTree.ImportDeclaration): void {
    for (const each of specifiers) {
      const member = each.type === 'ImportSpecifier' ? `.${keyName(each.imported)}` : '';
      this.bound.set(each.local.name, { prefix: moduleName(source) + member });
    }
  }

  private readDeclarator(target: TreeNode, value: TreeNode): void {
    if (target.type === 'Identifier') this.bound.set(target.name, { value, member: '' });
    for (const each of target.type === 'ObjectPattern' ? target.properties : []) {
      if (each.type === 'Property' && each.value.type === 'Identifier')
        this.bound.set(each.value.name, { value, member: `.${keyName(each.key, each.computed)}` });
    }
  }

  resolve(node: TreeNode | undefined, depth: number): string | undefined {
    if (!node || depth > MAX_DEPTH) return undefined;
    switch (node.type) {
      case 'Identifier': {
        const binding = this.bound.get(node.name);
        if (!binding || node.name === 'require') return this.own.has(node.name) ? undefined : node.name;
        return 'prefix' in binding ? binding.prefix : this.resolve(binding.value, depth + 1)?.concat(binding.member);
      }
      case 'MemberExpression': {
        const name = keyName(node.property, node.computed) ?? sumIn(node.property);
        if (name === 'constructor' && isSurelyFunction(node.object)) return 'Function';
        return name === undefined ? undefined : this.resolve(node.object, depth + 1)?.concat('.', name);
      }
      case 'ImportExpression':
        return moduleName(node.source);
      case 'CallExpression': {
        const callee = this.resolve(node.callee, depth + 1) ?? '';
        if (callee === 'module.createRequire') return 'require';
        if (LOADERS.test(callee)) return moduleName(node.arguments[0]);
        return INTEROP.test(dottedName(node.callee) ?? callee) ? this.resolve(node.arguments[0], depth + 1) : undefined;
      }
      default:
        return this.resolve(innerValue(node), depth + 1);
    }
  }
}

function bindingsOf(binders: Survey['binders']): NamedValue[] {
  const found: NamedValue[] = [];
  const add = (target: TreeNode | null | undefined, value: TreeNode, scope: Body | null) => {
    if (target?.type !== 'Identifier') return;
    const isDefinition = isFunction(value) || value.type === 'ClassExpression';
    found.push({ name: target.name, start: startOf(value), end: endOf(value), scope, isFunction: isDefinition });
  };
  for (const { node, body } of binders) {
    if (node.type === 'AssignmentExpression') add(node.left, node.right, body);
    else if (node.type === 'FunctionDeclaration') add(node.id, node, body);
    else if (node.type === 'ImportDeclaration') continue;
    else if (node.id.type !== 'ObjectPattern') add(node.id, node.init!, body);
    // What is taken out of an object is not the object, unless that comes from a call.
    else if (node.init!.type !== 'MemberExpression')
      for (const each of node.id.properties) add(each.value, node.init!, body);
  }
  return found;
}

/** `holders` are the objects and classes whose functions the file defines. */
function localName(callee: TreeNode, holders: Set<string>): string | null {
  if (callee.type === 'Identifier') return callee.name;
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier') return null;
  if (callee.object.name === 'exports') return exportedBy(callee) ?? null;
  return (holders.has(callee.object.name) && dottedName(callee)) || null;
}

/** A class, because a bundle has a hundred thousand calls, and closures would take five times the memory. */
class ScriptCall implements CallSite {
  readonly start: number;
  readonly end: number;

  constructor(
    private readonly node: Survey['calls'][number]['node'],
    readonly body: Body | null,
    readonly callee: string | null,
    private readonly known: Names,
  ) {
    this.start = startOf(node);
    this.end = endOf(node);
  }

  names(): string[] {
    if (this.node.type === 'ImportExpression') return ['import'];
    const name = this.known.resolve(this.node.callee, 0) ?? '';
    return [name.includes('.') ? name.replace(GLOBAL_OBJECT, '').replace(/\.default\b|\.(?:call|apply)$/g, '') : name];
  }

  values(): Extent[] {
    const given = this.node.type === 'ImportExpression' ? [this.node.source] : this.node.arguments;
    return given.filter((each) => !isFunction(each)).map(extentOf);
  }
}

export function sketchOfSurvey(survey: Survey): Sketch {
  const names = new Names(survey);
  const holders = new Set(Array.from(survey.methods.values(), (name) => name.split('.')[0]!));
  const calls = survey.calls.map(
    ({ node, body }) =>
      new ScriptCall(node, body, node.type === 'ImportExpression' ? null : localName(node.callee, holders), names),
  );
  return { calls: calls.sort((a, b) => a.start - b.start), bindings: () => bindingsOf(survey.binders) };
}
