import type { TSESTree } from '@typescript-eslint/types';
import { lazily } from '../../lookups';
import type { LineOf } from '../../positions';
import { walk } from '../walk';
import { type TreeNode, declaredBy, isFunction, dottedName, keyName, startOf, stringIn } from '../nodes';
import type { Dialect, Parsed } from '../parse';
import type { Survey } from '../survey';
import { readBlock, readCommonJs } from './blocks';
import { type Outlining, addProperties, assignedValue, boundAs, boundOf, withoutPrototype } from './describe';
import { type Bound, type DeclarationBlock, type FileOutline, emptyBlock } from './model';

type Holder = Extract<Bound, { described: string }> & { body: DeclarationBlock };

const INHERITS = /(?:inherits(?:Loose)?|setPrototypeOf|__extends)$/;
const MIXES_IN = /(?:^|\.)(?:mixin|merge|mergeDescriptors|extend|assign)$/;
const MAX_ALIASES = 4;

/** The function, class or object that `Name`, `Name.prototype` or `exports.Name` stands for. */
function holderOf(node: TreeNode | undefined, block: DeclarationBlock): Holder | undefined {
  let name = withoutPrototype(node);
  for (let step = 0; name !== undefined && step < MAX_ALIASES; step++) {
    const exported = /^(?:module\.)?exports\.([\w$]+)$/.exec(name)?.[1];
    const bound =
      name === 'module.exports'
        ? block.assigned
        : (exported ? block.exports.get(exported) : block.locals.get(name))?.[0];
    if (bound && 'described' in bound) return Object.assign(bound, { body: bound.body ?? emptyBlock() });
    name = bound && 'alias' in bound ? bound.alias.replace(/\.prototype$/, '') : undefined;
  }
  return undefined;
}

function readPrototype(value: TreeNode, holder: Holder, file: Outlining): void {
  if (value.type === 'ObjectExpression') return addProperties(value, holder.body, file);
  const isCreated = value.type === 'CallExpression' && dottedName(value.callee) === 'Object.create';
  const base = isCreated ? value.arguments[0] : value.type === 'NewExpression' ? value.callee : value;
  holder.bases = [withoutPrototype(base) ?? '?'];
}

function readAssignment(node: TSESTree.AssignmentExpression, block: DeclarationBlock, file: Outlining): void {
  const [value, deprecated] = [assignedValue(node), file.deprecated.has(startOf(node))];
  let bound: Bound | undefined;
  for (let each: TreeNode = node; each.type === 'AssignmentExpression' && each !== value; each = each.right) {
    if (each.left.type !== 'MemberExpression') continue;
    const [holder, name] = [holderOf(each.left.object, block), keyName(each.left.property, each.left.computed)];
    if (!holder || name === undefined || name === 'constructor' || name.startsWith('_')) continue;
    if (name === 'prototype') readPrototype(value, holder, file);
    else
      holder.body.exports.set(name, [
        { ...(bound ??= boundOf(value, file, deprecated, 1)), line: file.lineAt(startOf(each)) },
      ]);
  }
}

/** A call that is handed the holder may add anything to it, unless it says what. */
function readCall(
  { callee, arguments: [first, second, ...others] }: TSESTree.CallExpression,
  block: DeclarationBlock,
  file: Outlining,
) {
  const holder = second && holderOf(first, block);
  if (!holder) return;
  const [called, name] = [dottedName(callee) ?? '', stringIn(second)];
  if (INHERITS.test(called)) holder.bases = [withoutPrototype(second) ?? '?'];
  else if (name !== undefined)
    holder.body.exports.set(name, [boundAs({ kind: 'unknown', line: 0 }, file.lineAt(startOf(second)))]);
  else if (called === 'Object.assign' && second.type === 'ObjectExpression' && others.length === 0)
    addProperties(second, holder.body, file);
  else if (MIXES_IN.test(called) && dottedName(second) && others.every(({ type }) => type === 'Literal'))
    holder.bases = [...(holder.bases ?? []), withoutPrototype(second)!];
  else holder.body.open = true;
}

/** What a function returns, where it has one `return`, at its end, of an object that it builds. */
function resultOf(node: TreeNode, outer: Outlining): DeclarationBlock | undefined {
  if (!isFunction(node) || node.generator || node.async || node.body.type !== 'BlockStatement') return undefined;
  const statements = node.body.body;
  const last = statements.at(-1);
  const returned = last?.type === 'ReturnStatement' && last.argument;
  if (!returned || !/^(?:Identifier|NewExpression|ObjectExpression)$/.test(returned.type)) return undefined;
  const name = dottedName(returned);
  const built = statements.find((each) => name && declaredBy(each).includes(name));
  if (name && !built) return undefined;

  // Each other mention of the object may add to it in a way that is not followed, or put another in its place.
  let [returns, isReplaced, isHandedOn] = [0, false, false];
  const isIt = (each: TreeNode | undefined) => name !== undefined && dottedName(each) === name;
  const direct = new Set<TreeNode>(
    statements.flatMap((each) => (each.type === 'ExpressionStatement' ? each.expression : [])),
  );
  walk(node.body, true, (each, _, isOwn) => {
    if (each.type === 'ReturnStatement' && isOwn) returns++;
    if (each.type === 'AssignmentExpression') {
      isReplaced ||= isIt(each.left);
      isHandedOn ||= !direct.has(each) && each.left.type === 'MemberExpression' && isIt(each.left.object);
    } else if (each.type === 'CallExpression' || each.type === 'NewExpression') {
      const isRead = direct.has(each) && each.arguments.length > 1;
      isHandedOn ||= each.arguments.slice(isRead ? 1 : 0).some(isIt);
    }
    return isOwn && !isFunction(each);
  });
  if (returns > 1 || isReplaced) return undefined;

  const file = { ...outer, resultOf: undefined };
  const block = readBlock(built ? [built] : [], file, false);
  const unknown = [boundAs({ kind: 'unknown', line: 0 }, file.lineAt(startOf(node)))];
  const parameters = node.params.flatMap((id) => declaredBy({ type: 'VariableDeclarator', id } as TreeNode));
  for (const each of [...parameters, ...statements.flatMap(declaredBy)])
    if (each !== name) block.locals.set(each, unknown);
  block.assigned = boundOf(returned, file);
  if (!name) return block;
  const [own] = block.locals.get(name) ?? [];
  if (!own || !('described' in own) || own.described.includes('"kind":"unknown"')) return undefined;
  const assignments = [...direct].filter((each) => each.type === 'AssignmentExpression');
  attachMembers(assignments, statements, block, file);
  holderOf(returned, block)!.body.open ||= isHandedOn;
  return block;
}

/** A compiler writes a class for ES5 as `var A = (function (Base) { function A() {} …; return A; })(Other)`. */
function readWrappedClass({ id, init }: TSESTree.VariableDeclarator, block: DeclarationBlock, file: Outlining): void {
  const call = init && assignedValue(init);
  if (id.type !== 'Identifier' || call?.type !== 'CallExpression' || call.callee.type !== 'FunctionExpression') return;
  const statements = call.callee.body.body;
  const last = statements.at(-1);
  const name = last?.type === 'ReturnStatement' && last.argument && dottedName(last.argument);
  if (name !== id.name || !statements.some((each) => each.type === 'FunctionDeclaration' && each.id.name === name))
    return;
  const inner = readBlock(statements, file, false);
  attachMembers([], statements, inner, file);
  const holder = holderOf(id, inner)!;
  if (call.arguments[0]) holder.bases = [dottedName(call.arguments[0]) ?? '?'];
  block.locals.set(name, [holder]);
}

/** Untyped JavaScript gives its functions and objects their members one statement at a time. */
function attachMembers(
  outermost: Survey['outermost'],
  statements: TreeNode[],
  block: DeclarationBlock,
  file: Outlining,
): void {
  const topLevel = new Set<TreeNode>();
  for (const statement of statements) {
    const declared = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (declared?.type === 'VariableDeclaration')
      for (const each of declared.declarations) readWrappedClass(each, block, file);
    if (statement.type !== 'ExpressionStatement') continue;
    const { expression } = statement;
    for (const each of expression.type === 'SequenceExpression' ? expression.expressions : [expression]) {
      topLevel.add(each);
      if (each.type === 'AssignmentExpression') readAssignment(each, block, file);
      else if (each.type === 'CallExpression') readCall(each, block, file);
    }
  }
  // In a loop or a callback, the names are not spelt out.
  for (const node of outermost) {
    const target =
      node.type === 'CallExpression'
        ? !topLevel.has(node) &&
          /^Object\.(?:assign|definePropert)/.test(dottedName(node.callee) ?? '') &&
          node.arguments[0]
        : node.left.type === 'MemberExpression' &&
          keyName(node.left.property, node.left.computed) === undefined &&
          node.left.object;
    const holder = target ? holderOf(target, block) : undefined;
    if (holder) holder.body.computed = true;
  }
}

const SPACE = /\s*/y;
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"']+)/;

export function outlineOfProgram(
  text: string,
  lineAt: LineOf,
  parsed: Parsed,
  survey: Survey,
  dialect: Dialect,
): FileOutline {
  const typed = dialect !== 'javascript';
  const [deprecated, references] = [new Set<number>(), [] as string[]];
  for (const { start, end } of parsed.comments) {
    const comment = text.slice(start, end);
    const reference = typed && REFERENCE.exec(comment)?.[1];
    if (reference) references.push(reference);
    SPACE.lastIndex = end;
    if (comment.includes('@deprecated')) deprecated.add(end + SPACE.exec(text)![0].length);
  }
  const file: Outlining = {
    text,
    typed,
    lineAt,
    argumentsAt: lazily(() => Array.from(text.matchAll(/\barguments\b/g), ({ index }) => index)),
    deprecated,
    taken: new Set(),
    returned: new Set(),
    ambient: [],
    typeNames: [],
    resultOf: typed ? undefined : (node) => resultOf(node, file),
  };
  const block = readBlock(parsed.program.body, file, dialect === 'declarations');
  if (!typed) {
    readCommonJs(survey.outermost, parsed.program.body, block, file);
    attachMembers(survey.outermost, parsed.program.body, block, file);
  }
  for (const [name, all] of file.typeNames) {
    const flow = { input: file.taken.has(name), output: file.returned.has(name) };
    for (const bound of all) if ('described' in bound && (flow.input || flow.output)) bound.flow = flow;
  }
  block.open ||= !parsed.exact;
  const assignedProperties = typed ? new Set<string>() : survey.assignedProperties;
  return { ...block, ambient: file.ambient, references, assignedProperties };
}
