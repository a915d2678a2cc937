// Resolves the names in one file to where they come from: `cp.exec` to `child_process.exec`.
import type { TSESTree } from '@typescript-eslint/types';
import type { NamedValue, Sketch } from '../calls/sketch';
import { type TreeNode, dottedName, endOf, extentOf, isFunction, keyName, startOf, stringIn } from './nodes';
import { type Survey, exportedName } from './survey';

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
    const declared = binders.flatMap(({ node }) => (node.type === 'AssignmentExpression' ? [] : node));
    for (const node of declared.sort((a, b) => startOf(a) - startOf(b))) {
      if (node.type === 'ImportDeclaration') this.readImport(node);
      else if (node.type === 'VariableDeclarator') this.readDeclarator(node.id, node.init!);
      else if (node.id) this.own.add(node.id.name);
    }
    // A bundler declares a module's variables first, and loads into them later.
    for (const { node } of binders) {
      if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier') continue;
      if (!this.bound.has(node.left.name) && isRequired(node.right)) this.readDeclarator(node.left, node.right);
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
      case 'SequenceExpression':
        return this.resolve(node.expressions.at(-1), depth + 1);
      case 'AwaitExpression':
        return this.resolve(node.argument, depth + 1);
      case 'ChainExpression':
      case 'TSAsExpression':
      case 'TSNonNullExpression':
        return this.resolve(node.expression, depth + 1);
      case 'ImportExpression':
        return moduleName(node.source);
      case 'CallExpression': {
        const callee = this.resolve(node.callee, depth + 1) ?? '';
        if (callee === 'module.createRequire') return 'require';
        if (LOADERS.test(callee)) return moduleName(node.arguments[0]);
        return INTEROP.test(dottedName(node.callee) ?? callee) ? this.resolve(node.arguments[0], depth + 1) : undefined;
      }
      default:
        return undefined;
    }
  }
}

function bindingsOf({ node, body }: Survey['binders'][number]): NamedValue[] {
  if (node.type === 'ImportDeclaration') return [];
  const [target, value] =
    node.type === 'AssignmentExpression'
      ? [node.left, node.right]
      : [node.id, node.type === 'VariableDeclarator' ? node.init! : node];
  const targets = target?.type === 'ObjectPattern' ? target.properties.map((each) => each.value) : [target];
  // What is taken out of an object is not the object, unless that comes from a call.
  if (target?.type === 'ObjectPattern' && value.type === 'MemberExpression') return [];
  const extent = {
    start: startOf(value),
    end: endOf(value),
    scope: body,
    isFunction: isFunction(value) || value.type === 'ClassExpression',
  };
  return targets.flatMap((each) => (each?.type === 'Identifier' ? { name: each.name, ...extent } : []));
}

/** `holders` are the objects and classes whose functions the file defines. */
function localName(callee: TreeNode, holders: Set<string>): string | null {
  if (callee.type === 'Identifier') return callee.name;
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier') return null;
  if (callee.object.name === 'exports') return exportedName(callee) ?? null;
  return (holders.has(callee.object.name) && dottedName(callee)) || null;
}

export function sketchOfSurvey(survey: Survey): Sketch {
  const { calls, binders } = survey;
  const names = new Names(survey);
  const holders = new Set(Array.from(survey.methods.values(), (name) => name.split('.')[0]!));
  const fullName = (callee: TreeNode) =>
    names
      .resolve(callee, 0)
      ?.replace(GLOBAL_OBJECT, '')
      .replace(/\.default\b|\.(?:call|apply)$/g, '');
  const sites = calls.map(({ node, body }) => ({
    start: startOf(node),
    end: endOf(node),
    body,
    callee: node.type === 'ImportExpression' ? null : localName(node.callee, holders),
    names: () => [node.type === 'ImportExpression' ? 'import' : (fullName(node.callee) ?? '')],
    values: () =>
      (node.type === 'ImportExpression' ? [node.source] : node.arguments)
        .filter((each) => !isFunction(each))
        .map(extentOf),
  }));
  return { calls: sites.sort((a, b) => a.start - b.start), bindings: () => binders.flatMap(bindingsOf) };
}
