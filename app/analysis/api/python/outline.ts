import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field } from '../read-source';
import { type Declaration, type Sources, declaration, lazily } from '../surface';
import { madeAtRunTime } from './dynamic';
import { expressionText, functionOf, isDeprecated } from './functions';

/** A class. Its body is parsed again only if its text has changed. */
export interface Shape {
  source: string;
  bases: string[];
  body(): Outline;
}

export type Binding = {
  line: number;
  /** It exists, but is not meant for callers: a loop variable, a name for type checkers only. */
  incidental: boolean;
} & (
  | { declared: Declaration; shape?: Shape; overload?: boolean; alias?: string }
  /** A null name is the module itself. `from` may start with dots. */
  | { from: string; name: string | null; reexported: boolean }
);

/** The names that a module or a class body binds. */
export interface Outline {
  path: string;
  bindings: Map<string, Binding>;
  stars: string[];
  /** `__all__`, as far as it is spelt out. */
  all: Set<string> | null;
  /** Whether a name that is not bound may be made at run time. */
  mayMake(name: string): boolean;
}

interface Reading {
  sources: Sources;
  outline: Outline;
  firstLine: number;
  inClass: boolean;
  incidental: boolean;
}

const COMPOUND = /^(?:(?:if|try|with|for|while)_statement|(?:elif|else|except|finally)_clause|block)$/;

function bind(name: string, node: SyntaxNode, reading: Reading, rest: Partial<Binding> = {}): void {
  const line = reading.firstLine + node.startPosition.row;
  const declared = declaration('value', { path: reading.outline.path, line });
  const binding = { line, incidental: reading.incidental, ...('from' in rest ? {} : { declared }), ...rest } as Binding;
  const earlier = reading.outline.bindings.get(name);
  if (earlier && 'declared' in earlier && 'declared' in binding) {
    if (earlier.overload && binding.overload) binding.declared.signatures.unshift(...earlier.declared.signatures);
    // A property's setter, or a later assignment to a name that is defined already, says less than the first.
    else if (binding.declared.kind === 'value' && !earlier.incidental) return;
  }
  if (!earlier || earlier.incidental || !binding.incidental) reading.outline.bindings.set(name, binding);
}

function readImport(node: SyntaxNode, reading: Reading): void {
  const from = field(node, 'module_name')?.text;
  if (from !== undefined && childrenOf(node).some(({ type }) => type === 'wildcard_import'))
    reading.outline.stars.push(from);
  for (const each of node.childrenForFieldName('name') as SyntaxNode[]) {
    const [name, alias] = [(field(each, 'name') ?? each).text, field(each, 'alias')?.text];
    const root = name.split('.')[0]!;
    const target = from === undefined ? { from: alias ? name : root, name: null } : { from, name };
    bind(alias ?? root, each, reading, { ...target, reexported: alias === name });
  }
}

function readAll(statement: SyntaxNode, outline: Outline): void {
  const names = statement.descendantsOfType('string_content').map((node) => node!.text);
  if (statement.text.startsWith('__all__.remove')) for (const name of names) outline.all?.delete(name);
  // Made by a comprehension or from other modules' lists, it tells too little to go by.
  else if (/\bfor\b|\.__all__|\bdir\(/.test(statement.text.replace(/#.*/g, ''))) outline.all = null;
  else if (outline.all || /^__all__\s*[:=]/.test(statement.text))
    outline.all = new Set([...(outline.all ?? []), ...names]);
}

function readAssignment(node: SyntaxNode, reading: Reading): void {
  const [left, right] = [field(node, 'left')!, field(node, 'right')];
  if (left.type === 'identifier') {
    const spot = { path: reading.outline.path, line: reading.firstLine + left.startPosition.row };
    const declared = declaration('value', spot, { type: expressionText(field(node, 'type'), true) });
    bind(left.text, left, reading, {
      declared,
      alias: right && /^(?:identifier|attribute)$/.test(right.type) ? right.text : undefined,
    });
  } else if (left.type.includes('pattern'))
    for (const name of left.descendantsOfType('identifier')) bind(name!.text, name!, reading);
  if (right?.type === 'assignment') readAssignment(right, reading);
}

function readClassBody(node: SyntaxNode, reading: Reading): Outline {
  const source = node.text;
  const outline = { ...emptyOutline(reading.outline.path), mayMake: madeAtRunTime(node, source) };
  const inner = { ...reading, outline, inClass: true, incidental: false };
  readBlock(field(node, 'body'), inner);
  for (const method of childrenOf(field(node, 'body'))) {
    const incidental = field(field(method, 'definition') ?? method, 'name')?.text !== '__init__';
    for (const assignment of method.text.includes('self.') ? method.descendantsOfType('assignment') : []) {
      for (const [, name] of field(assignment, 'left')!.text.matchAll(/\bself\.(\w+)\s*(?=[,)]|$)/g)) {
        if (outline.bindings.get(name!)?.incidental ?? true) bind(name!, assignment!, { ...inner, incidental });
      }
    }
  }
  return outline;
}

function readDefinition(node: SyntaxNode, decorators: string[], reading: Reading): void {
  const name = field(node, 'name')!.text;
  const spot = { path: reading.outline.path, line: reading.firstLine + node.startPosition.row };
  if (node.type === 'function_definition') {
    const declared = functionOf(node, decorators, spot, reading.firstLine, reading.inClass);
    return bind(name, node, reading, {
      declared,
      overload: decorators.some((decorator) => /\boverload$/.test(decorator)),
    });
  }
  const source = node.text;
  const bases = childrenOf(field(node, 'superclasses')).filter(
    ({ type }) => type !== 'keyword_argument' && type !== 'comment',
  );
  const body = lazily(() =>
    reading.sources.parse('python', source, (root) => {
      const outline = readClassBody(root.firstNamedChild!, { ...reading, firstLine: spot.line });
      // A decorator can add any member.
      const generated = decorators.some(
        (each) => !/dataclass|final|total_ordering|deprecated|runtime_checkable|register$/.test(each),
      );
      return generated ? { ...outline, mayMake: () => true } : outline;
    }),
  );
  const shape = { source, bases: bases.map((base) => base.text.replace(/\[[^]*/, '')), body };
  bind(name, node, reading, {
    declared: declaration('class', spot, { deprecated: isDeprecated(node, decorators) }),
    shape,
  });
}

function readBlock(block: SyntaxNode | null, reading: Reading): void {
  for (const node of childrenOf(block)) {
    const inner = node.firstNamedChild;
    if (node.type === 'import_statement' || node.type === 'import_from_statement') readImport(node, reading);
    else if (node.type === 'function_definition' || node.type === 'class_definition') readDefinition(node, [], reading);
    else if (node.type === 'decorated_definition') {
      const decorators = childrenOf(node).filter(({ type }) => type === 'decorator');
      readDefinition(
        field(node, 'definition')!,
        decorators.map((decorator) => `@${decorator.firstNamedChild!.text}`),
        reading,
      );
    } else if (node.type === 'type_alias_statement') bind(inner!.text.replace(/\[[^]*/, ''), node, reading);
    else if (node.type === 'expression_statement' && inner?.type !== 'string') {
      if (node.text.startsWith('__all__')) readAll(node, reading.outline);
      else if (inner?.type === 'assignment') readAssignment(inner, reading);
    } else if (node.type === 'delete_statement') {
      for (const name of node.text.slice(3).split(',')) reading.outline.bindings.delete(name.trim());
    } else if (COMPOUND.test(node.type)) {
      const condition = field(node, 'condition')?.text ?? '';
      if (condition.includes('__main__')) continue;
      const forCheckers = /^(?:\w+\.)?TYPE_CHECKING$/.test(condition) && !reading.outline.path.endsWith('i');
      if (forCheckers) readBlock(field(node, 'consequence'), { ...reading, incidental: true });
      readBlock(forCheckers ? field(node, 'alternative') : node, {
        ...reading,
        incidental: reading.incidental || /^(?:for|while)/.test(node.type),
      });
    }
  }
}

export function emptyOutline(path: string): Outline {
  return { path, bindings: new Map(), stars: [], all: null, mayMake: () => false };
}

export function readModule(root: SyntaxNode, text: string, path: string, sources: Sources): Outline {
  const outline = { ...emptyOutline(path), mayMake: madeAtRunTime(root, text) };
  readBlock(root, { sources, outline, firstLine: 1, inClass: false, incidental: false });
  return outline;
}
