// The one walk over a file's tree. All that needs to see every node gets it from here.
import type { TSESTree } from '@typescript-eslint/types';
import { isTelling } from '../calls/flow';
import type { Body } from '../calls/sketch';
import type { DefinitionKind, Named } from '../definitions';
import { CODE, COMMENT, EMBEDDED, type Kinds, LITERAL } from '../kinds';
import type { Region } from '../regions';
import {
  type FunctionNode,
  type TreeNode,
  dottedName,
  endOf,
  isFunction,
  keyName,
  startOf,
  stringIn,
  exportedBy,
} from './nodes';
import type { Parsed } from './parse';
import { walk } from './walk';

export type CallNode = TSESTree.CallExpression | TSESTree.NewExpression;

type Binder =
  | TSESTree.ImportDeclaration
  | TSESTree.VariableDeclarator
  | TSESTree.FunctionDeclaration
  | TSESTree.AssignmentExpression;

interface Position {
  body: Body | null;
  /** How many functions lie around it. */
  depth: number;
}

/** These run the function that they are given at once, or soon. */
const SCHEDULER = /^(?:set(?:Timeout|Immediate|Interval)|queueMicrotask|nextTick|Promise|then|forEach)$/;
const MAIN_GUARD = /^(?:require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main)$/;
const TYPES: Partial<Record<string, DefinitionKind>> = {
  TSInterfaceDeclaration: 'type',
  TSTypeAliasDeclaration: 'type',
  TSEnumDeclaration: 'constant',
  TSModuleDeclaration: 'namespace',
  TSDeclareFunction: 'function',
};

/** TypeScript erases these. */
const ERASED =
  /^TS(?:TypeAnnotation|TypeParameter(?:Declaration|Instantiation)|(?:Interface|TypeAlias)Declaration|DeclareFunction)$/;

/** The name that a function or a class gets from the place where it stands. */
function givenName(parent: TreeNode): string | undefined {
  switch (parent.type) {
    case 'VariableDeclarator':
      return dottedName(parent.id);
    case 'AssignmentExpression':
      return dottedName(parent.left)?.replace(/^(?:(?:module\.)?exports|this)\.|(?<=\.)prototype\./g, '');
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return keyName(parent.key, parent.computed);
    default:
      return undefined;
  }
}

/** Whether a call runs the function that it is given, at the latest when the process ends. */
function schedules({ callee, arguments: given }: CallNode): boolean {
  const name = keyName(callee.type === 'MemberExpression' ? callee.property : callee) ?? '';
  if (!/^on(?:ce)?$/.test(name)) return SCHEDULER.test(name);
  return /^process\.\w+$/.test(dottedName(callee) ?? '') && /^(?:exit|beforeExit)$/.test(stringIn(given[0]) ?? '');
}

function bodyOf(node: FunctionNode, parent: TreeNode, outer: Body | null, method: string | undefined): Body {
  const isCalled = parent.type === 'CallExpression' || parent.type === 'NewExpression';
  const isAtOnce = isCalled
    ? parent.callee === node || schedules(parent)
    : parent.type === 'MemberExpression' && /^(?:call|apply)$/.test(keyName(parent.property) ?? '');
  const name =
    method ||
    (parent.type === 'VariableDeclarator' && dottedName(parent.id)) ||
    node.id?.name ||
    (parent.type === 'AssignmentExpression' && exportedBy(parent.left));
  return {
    outer,
    runs: isAtOnce ? 'at-once' : name ? 'by-name' : 'never',
    name: name || '',
    start: startOf(node),
    end: endOf(node),
  };
}

const inactive = (at: Position, node: TreeNode): Position => ({
  ...at,
  body: { outer: at.body, runs: 'never', name: '', start: startOf(node), end: endOf(node) },
});

/** A class, because V8 would compile closures anew for file after file. */
export class Survey {
  readonly kinds: Kinds;
  readonly definitions: Named[] = [];
  readonly regions: Region[] = [];
  readonly calls: { node: CallNode | TSESTree.ImportExpression; body: Body | null }[] = [];
  /** What gives a name its meaning. */
  readonly binders: { node: Binder; start: number; body: Body | null }[] = [];
  /** For each function of a named object or class, the name by which it is called, such as `tools.run`. */
  readonly methods = new Map<TreeNode, string>();
  /** The assignments and calls that may export something. In a bundle, deeper ones belong to the inner modules. */
  readonly outermost: (TSESTree.AssignmentExpression | TSESTree.CallExpression)[] = [];
  /** The names of the properties that are assigned to anywhere. */
  readonly assignedProperties = new Set<string>();
  private readonly guarded = new Set<TreeNode>();
  private readonly typed: boolean;

  constructor(
    private readonly text: string,
    { program, comments, typed }: Parsed,
  ) {
    this.typed = typed;
    this.kinds = new Uint8Array(text.length);
    walk<Position>(program, { body: null, depth: 0 }, (node, parent, at) => this.visit(node, parent, at));
    for (const { start, end } of comments)
      if (this.kinds[start] === CODE) this.kinds.fill(text.startsWith('#!', start) ? LITERAL : COMMENT, start, end);
  }

  private define(name: string | undefined, kind: DefinitionKind, node: TreeNode): void {
    if (name) this.definitions.push({ name, kind, start: startOf(node), end: endOf(node) });
  }

  private defineValue(node: TreeNode, own: string | undefined, parent: TreeNode, kind: DefinitionKind): void {
    const given = givenName(parent);
    const isMember =
      parent.type !== 'VariableDeclarator' && (parent.type !== 'AssignmentExpression' || given?.includes('.'));
    if (given === 'module.exports' && own) this.define(own, kind, parent);
    else if (given)
      this.define(given, kind === 'function' && isMember && given !== 'module.exports' ? 'method' : kind, parent);
    else this.define(own ?? (parent.type === 'ExportDefaultDeclaration' ? 'default' : undefined), kind, node);
  }

  private nameMethods(holder: string | undefined, members: TreeNode[]): void {
    const { methods } = this;
    // A minifier gives the same short name to much else.
    for (const member of holder && isTelling(holder, this.text) ? members : []) {
      if ((member.type !== 'Property' && member.type !== 'MethodDefinition') || !isFunction(member.value)) continue;
      if (member.kind === 'constructor') methods.set(member.value, holder!);
      else if (member.type === 'Property' || member.static)
        methods.set(member.value, `${holder}.${keyName(member.key, member.computed)}`);
    }
  }

  private bind(node: Binder, { body }: Position): void {
    this.binders.push({ node, start: startOf(node), body });
  }

  private erase(node: TreeNode): void {
    this.regions.push({ role: 'types', start: startOf(node), end: endOf(node) });
  }

  private visitDeclarator(node: TSESTree.VariableDeclarator, init: TreeNode, at: Position): void {
    if (init.type === 'ObjectExpression') this.nameMethods(dottedName(node.id), init.properties);
    this.bind(node, at);
    if (at.depth > 0 || isFunction(init) || init.type === 'ClassExpression') return;
    if (!this.text.startsWith('require(', startOf(init))) this.define(dottedName(node.id), 'constant', node);
  }

  private visitAssignment(node: TSESTree.AssignmentExpression, at: Position): void {
    const { left } = node;
    if (left.type === 'Identifier') this.bind(node, at);
    else if (left.type === 'MemberExpression') {
      if (at.depth <= 1) this.outermost.push(node);
      this.assignedProperties.add(keyName(left.property, left.computed) ?? '');
    }
  }

  private visit(node: TreeNode, parent: TreeNode, around: Position): Position {
    const { kinds, guarded } = this;
    const at = guarded.size > 0 && guarded.has(node) ? inactive(around, node) : around;
    switch (node.type) {
      case 'Literal':
        if (typeof node.value === 'string' || (typeof node.value === 'object' && 'regex' in node))
          kinds.fill(LITERAL, startOf(node), endOf(node));
        return at;
      case 'CallExpression':
      case 'NewExpression':
        this.calls.push({ node, body: at.body });
        if (at.depth <= 1 && node.type === 'CallExpression') this.outermost.push(node);
        return at;
      case 'Identifier':
      case 'MemberExpression':
        return at;
      case 'AssignmentExpression':
        this.visitAssignment(node, at);
        return at;
      case 'VariableDeclarator':
        if (node.init) this.visitDeclarator(node, node.init, at);
        return at;
      case 'IfStatement':
        if (MAIN_GUARD.test(this.text.slice(startOf(node.test), endOf(node.test)))) this.guarded.add(node.consequent);
        return at;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        if (node.type === 'FunctionDeclaration') this.bind(node, at);
        this.defineValue(node, node.id?.name, parent, 'function');
        return { body: bodyOf(node, parent, at.body, this.methods.get(node)), depth: at.depth + 1 };
      case 'ImportExpression':
        this.calls.push({ node, body: at.body });
        return at;
      case 'ClassDeclaration':
      case 'ClassExpression':
        this.defineValue(node, node.id?.name, parent, 'class');
        this.nameMethods(givenName(parent) ?? node.id?.name, node.body.body);
        return at;
      case 'PropertyDefinition':
        return node.static ? at : inactive(at, node);
      case 'ImportDeclaration':
        this.bind(node, at);
        if (node.importKind === 'type') this.erase(node);
        return at;
      case 'ExportNamedDeclaration':
      case 'ExportAllDeclaration':
        if (node.exportKind === 'type') this.erase(node);
        return at;
      case 'TemplateLiteral':
      case 'TSTemplateLiteralType':
      case 'JSXElement':
      case 'JSXFragment':
        if (kinds[startOf(node)] === CODE) kinds.fill(LITERAL | EMBEDDED, startOf(node), endOf(node));
        return at;
      case 'TemplateElement':
      case 'JSXText':
        kinds.fill(LITERAL, startOf(node), endOf(node));
        return at;
      default: {
        if (!this.typed || !node.type.startsWith('TS')) return at;
        if (node.type !== 'TSTypeReference' && ERASED.test(node.type)) this.erase(node);
        const kind = TYPES[node.type];
        if (kind && 'id' in node && node.id) this.define(dottedName(node.id) ?? keyName(node.id), kind, node);
        return at;
      }
    }
  }
}
