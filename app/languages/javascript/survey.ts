// The one walk over a file's tree. All that needs to see every node gets it from here.
import type { TSESTree } from '@typescript-eslint/types';
import { isTelling } from '../calls/flow';
import type { Body } from '../calls/sketch';
import type { DefinitionKind, Named } from '../definitions';
import { CODE, COMMENT, EMBEDDED, type Kinds, LITERAL, fillKinds } from '../kinds';
import type { Region } from '../regions';
import { type FunctionNode, type TreeNode, dottedName, endOf, isFunction, keyName, startOf, stringIn } from './nodes';
import type { Parsed } from './parse';
import { walk } from './walk';

export type CallNode = TSESTree.CallExpression | TSESTree.NewExpression;

type Binder =
  | TSESTree.ImportDeclaration
  | TSESTree.VariableDeclarator
  | TSESTree.FunctionDeclaration
  | TSESTree.AssignmentExpression;

export interface Survey {
  kinds: Kinds;
  definitions: Named[];
  regions: Region[];
  calls: { node: CallNode | TSESTree.ImportExpression; body: Body | null }[];
  /** What gives a name its meaning. */
  binders: { node: Binder; start: number; body: Body | null }[];
  /** For each function of a named object or class, the name by which it is called, such as `tools.run`. */
  methods: Map<TreeNode, string>;
  /** The assignments and calls that may export something. In a bundle, deeper ones belong to the inner modules. */
  outermost: (TSESTree.AssignmentExpression | TSESTree.CallExpression)[];
  /** The names of the properties that are assigned to anywhere. */
  assignedProperties: Set<string>;
}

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

/** `run` for `exports.run`. */
export const exportedName = (node: TreeNode): string | undefined =>
  /^(?:module\.)?exports\.([\w$]+)$/.exec(dottedName(node) ?? '')?.[1];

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
    (parent.type === 'AssignmentExpression' && exportedName(parent.left));
  return {
    outer,
    runs: isAtOnce ? 'at-once' : name ? 'by-name' : 'never',
    name: name || '',
    start: startOf(node),
    end: endOf(node),
  };
}

export function surveyOf(text: string, { program, comments, typed }: Parsed): Survey {
  const kinds = new Uint8Array(text.length);
  const survey: Survey = {
    kinds,
    definitions: [],
    regions: [],
    calls: [],
    binders: [],
    methods: new Map(),
    outermost: [],
    assignedProperties: new Set(),
  };
  const define = (name: string | undefined, kind: DefinitionKind, node: TreeNode) => {
    if (name) survey.definitions.push({ name, kind, start: startOf(node), end: endOf(node) });
  };
  const defineValue = (node: TreeNode, own: string | undefined, parent: TreeNode, kind: DefinitionKind) => {
    const given = givenName(parent);
    const isMember =
      parent.type !== 'VariableDeclarator' && (parent.type !== 'AssignmentExpression' || given?.includes('.'));
    if (given === 'module.exports' && own) define(own, kind, parent);
    else if (given)
      define(given, kind === 'function' && isMember && given !== 'module.exports' ? 'method' : kind, parent);
    else define(own ?? (parent.type === 'ExportDefaultDeclaration' ? 'default' : undefined), kind, node);
  };
  const nameMethods = (holder: string | undefined, members: TreeNode[]) => {
    // A minifier gives the same short name to much else.
    for (const member of holder && isTelling(holder, text) ? members : []) {
      if ((member.type !== 'Property' && member.type !== 'MethodDefinition') || !isFunction(member.value)) continue;
      if (member.kind === 'constructor') survey.methods.set(member.value, holder!);
      else if (member.type === 'Property' || member.static)
        survey.methods.set(member.value, `${holder}.${keyName(member.key, member.computed)}`);
    }
  };
  const bind = (node: Binder, { body }: Position) => survey.binders.push({ node, start: startOf(node), body });
  const erase = (node: TreeNode) => survey.regions.push({ role: 'types', start: startOf(node), end: endOf(node) });
  const inactive = (at: Position, node: TreeNode): Position => ({
    ...at,
    body: { outer: at.body, runs: 'never', name: '', start: startOf(node), end: endOf(node) },
  });

  const guarded = new Set<TreeNode>();
  function visit(node: TreeNode, parent: TreeNode, around: Position): Position {
    const at = guarded.size > 0 && guarded.has(node) ? inactive(around, node) : around;
    switch (node.type) {
      case 'Identifier':
      case 'MemberExpression':
      case 'BinaryExpression':
      case 'ExpressionStatement':
      case 'BlockStatement':
      case 'Property':
      case 'LogicalExpression':
      case 'ReturnStatement':
      case 'VariableDeclaration':
      case 'ThisExpression':
      case 'UnaryExpression':
        return at;
      case 'Literal':
        if (typeof node.value === 'string' || (typeof node.value === 'object' && 'regex' in node))
          fillKinds(kinds, LITERAL, startOf(node), endOf(node));
        return at;
      case 'CallExpression':
      case 'NewExpression':
        survey.calls.push({ node, body: at.body });
        if (at.depth <= 1 && node.type === 'CallExpression') survey.outermost.push(node);
        return at;
      case 'ImportExpression':
        survey.calls.push({ node, body: at.body });
        return at;
      case 'IfStatement':
        if (MAIN_GUARD.test(text.slice(startOf(node.test), endOf(node.test)))) guarded.add(node.consequent);
        return at;
      case 'AssignmentExpression':
        if (node.left.type === 'Identifier') bind(node, at);
        if (node.left.type !== 'MemberExpression') return at;
        if (at.depth <= 1) survey.outermost.push(node);
        survey.assignedProperties.add(keyName(node.left.property, node.left.computed) ?? '');
        return at;
      case 'VariableDeclarator':
        if (!node.init) return at;
        if (node.init.type === 'ObjectExpression') nameMethods(dottedName(node.id), node.init.properties);
        bind(node, at);
        if (at.depth === 0 && !isFunction(node.init) && node.init.type !== 'ClassExpression')
          if (!text.startsWith('require(', startOf(node.init))) define(dottedName(node.id), 'constant', node);
        return at;
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        if (node.type === 'FunctionDeclaration') bind(node, at);
        defineValue(node, node.id?.name, parent, 'function');
        return { body: bodyOf(node, parent, at.body, survey.methods.get(node)), depth: at.depth + 1 };
      case 'ClassDeclaration':
      case 'ClassExpression':
        defineValue(node, node.id?.name, parent, 'class');
        nameMethods(givenName(parent) ?? node.id?.name, node.body.body);
        return at;
      case 'PropertyDefinition':
        return node.static ? at : inactive(at, node);
      case 'ImportDeclaration':
        bind(node, at);
        if (node.importKind === 'type') erase(node);
        return at;
      case 'ExportNamedDeclaration':
      case 'ExportAllDeclaration':
        if (node.exportKind === 'type') erase(node);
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
        if (!typed || !node.type.startsWith('TS')) return at;
        if (node.type !== 'TSTypeReference' && ERASED.test(node.type)) erase(node);
        const kind = TYPES[node.type];
        if (kind && 'id' in node && node.id) define(dottedName(node.id) ?? keyName(node.id), kind, node);
        return at;
      }
    }
  }
  walk(program, { body: null, depth: 0 }, visit, typed);
  for (const { start, end } of comments)
    if (kinds[start] === CODE) kinds.fill(text.startsWith('#!', start) ? LITERAL : COMMENT, start, end);
  return survey;
}
