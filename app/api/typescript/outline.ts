import { textOf } from '../../archive/entry';
import type { Grammar } from '../../syntax/grammars';
import type { SyntaxNode } from '../../syntax/parser';
import { childrenOf, field, push, unquoted } from '../read-source';
import { type Declaration, type Scope, type Sources, declaration, lazily } from '../surface';
import {
  type Origin,
  isDeprecation,
  lineOf,
  readMembers,
  scopeOfMembers,
  signaturesOf,
  typeText,
  valueOf,
} from './members';

/** A class, interface or enum. Its members are parsed only if its text has changed. */
export interface Shape {
  source: string;
  bases: string[];
  members(): Scope;
}

export type Binding = { line: number } & (
  | { declared: Declaration; shape?: Shape; body?: () => Container }
  /** `a.b.c`, looked up from the scope that holds the binding. */
  | { alias: string }
  /** `*` is the whole module. */
  | { from: string; name: string }
);

/** A module or a namespace. */
export interface Container {
  path: string;
  locals: Map<string, Binding[]>;
  exports: Map<string, Binding[]>;
  /** The modules of `export * from`. */
  stars: string[];
  /** `export =`, or `module.exports =`. */
  assigned: Binding | null;
  /** It may export names that are not listed. */
  open: boolean;
  /** `declare module "name"` blocks; `declare global` is under the name `global`. */
  ambient: Map<string, Container[]>;
  /** It has an import or an export, so its declarations are not global. */
  isModule: boolean;
}

export interface Reading extends Origin {
  sources: Sources;
  grammar: Grammar;
}

export function emptyContainer(path: string): Container {
  return {
    path,
    locals: new Map(),
    exports: new Map(),
    stars: [],
    assigned: null,
    open: false,
    ambient: new Map(),
    isModule: false,
  };
}

const SHAPES: Record<string, Declaration['kind']> = {
  class: 'class',
  class_declaration: 'class',
  abstract_class_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'value',
};

function shapeOf(node: SyntaxNode, reading: Reading): Shape {
  const source = node.text;
  const firstLine = lineOf(node, reading);
  const heritage = childrenOf(/^[^{]*(?:extends|<)/.test(source) ? node : null).find(
    ({ type }) => type === 'class_heritage' || type === 'extends_type_clause',
  );
  const clause = heritage?.firstNamedChild?.type.endsWith('_clause')
    ? childrenOf(heritage).find(({ type }) => type === 'extends_clause')
    : heritage;
  const bases = childrenOf(clause)
    .filter(({ type }) => type !== 'type_arguments')
    .map((base) => base.text.replace(/<[^]*/, ''));
  // A JavaScript class can also get a member by assignment.
  const isAssigned = (name: string) =>
    !reading.typed && textOf(reading.sources.entries.get(reading.path)!).includes(`.${name} =`);
  const members = lazily(() =>
    reading.sources.parse(reading.grammar, source, (root) => {
      const [own] = root.descendantsOfType(Object.keys(SHAPES));
      const { hasError } = root;
      return scopeOfMembers(
        readMembers(field(own, 'body'), { ...reading, firstLine }),
        (name) => hasError || isAssigned(name),
      );
    }),
  );
  return { source, bases, members };
}

/** What a declaration, or an expression that is exported, stands for. */
export function bindingOf(node: SyntaxNode, reading: Reading): Binding {
  const line = lineOf(node, reading);
  const spot = { path: reading.path, line };
  const kind = SHAPES[node.type];
  if (kind) return { line, declared: declaration(kind, spot), shape: shapeOf(node, reading) };
  if (/^(?:nested_)?identifier$|^member_expression$/.test(node.type) && /^[\w$.]+$/.test(node.text))
    return { line, alias: node.text };
  if (field(node, 'parameters'))
    return { line, declared: declaration('function', spot, { signatures: signaturesOf(node, reading) }) };

  const type = node.type === 'type_alias_declaration' ? field(node, 'value') : field(node, 'type');
  const imported = /^(?:typeof )?import\("([^"]+)"\)\.([\w$]+)$/.exec(typeText(type) ?? '');
  if (imported) return { line, from: imported[1]!, name: imported[2]! };
  if (node.type === 'type_alias_declaration') {
    const value = valueOf(type, spot, reading);
    return { line, declared: { ...value, kind: value.scope() ? 'interface' : 'type' } };
  }
  const value = field(node, 'value');
  if (!type && value) return bindingOf(value, reading);
  const required = /^require\(\s*["']([^"']+)["']\s*\)(?:\.([\w$]+))?$/.exec(
    node.type.endsWith('_expression') ? node.text : '',
  );
  if (required) return { line, from: required[1]!, name: required[2] ?? '*' };
  return { line, declared: reading.typed ? valueOf(type, spot, reading) : declaration('unknown', spot) };
}

function readImport(node: SyntaxNode, container: Container, line: number): void {
  const clause = node.firstNamedChild;
  const from = unquoted(field(node, 'source') ?? field(clause, 'source'));
  const bind = (local: SyntaxNode | null, name: string) =>
    local && push(container.locals, local.text, { line, from, name });
  if (clause?.type === 'import_require_clause') bind(clause.firstNamedChild, '*');
  for (const part of clause?.type === 'import_clause' ? childrenOf(clause) : []) {
    if (part.type === 'identifier') bind(part, 'default');
    else if (part.type === 'namespace_import') bind(part.firstNamedChild, '*');
    else
      for (const each of childrenOf(part))
        bind(field(each, 'alias') ?? field(each, 'name'), unquoted(field(each, 'name')));
  }
}

/** Reads the block of a namespace or an ambient module, and hands the ambient blocks within it up to the container. */
function readBlock(node: SyntaxNode, container: Container, reading: Reading): Container {
  const body = readContainer(field(node, 'body'), reading, true);
  for (const [module, blocks] of body.ambient) for (const block of blocks) push(container.ambient, module, block);
  return body;
}

/** A namespace that leads nowhere else is read only if its text has changed. */
function namespaceOf(node: SyntaxNode, container: Container, reading: Reading): Binding {
  const [source, line] = [node.text, lineOf(node, reading)];
  const isClosed = !/\b(?:extends|import|global)\b|\bexport\s*[{*=]/.test(source);
  const declared = () =>
    declaration('module', { path: reading.path, line }, { fingerprint: () => (isClosed ? source : null) });
  const read = isClosed ? null : readBlock(node, container, reading);
  let body = lazily(
    () =>
      read ??
      reading.sources.parse(reading.grammar, source, (root) => {
        const own = root.firstNamedChild!;
        return readBlock(own.type === 'expression_statement' ? own.firstNamedChild! : own, container, {
          ...reading,
          firstLine: line,
        });
      }),
  );
  for (const part of field(node, 'name')!.text.split('.').slice(1).toReversed()) {
    const held = new Map([[part, [{ line, declared: declared(), body }]]]);
    body = lazily(() => ({ ...emptyContainer(reading.path), locals: held, exports: held }));
  }
  return { line, declared: declared(), body };
}

/** Adds what a statement declares to the container's locals, and returns the names. */
function declare(node: SyntaxNode, container: Container, reading: Reading, deprecated: boolean): string[] {
  const inner = node.firstNamedChild;
  const line = lineOf(node, reading);
  if (node.type === 'ambient_declaration' && inner?.type === 'statement_block') {
    push(container.ambient, 'global', readContainer(inner, reading, true));
    return [];
  }
  if (
    node.type === 'ambient_declaration' ||
    (node.type === 'expression_statement' && inner?.type === 'internal_module')
  ) {
    return inner ? declare(inner, container, reading, deprecated) : [];
  }
  if (node.type === 'lexical_declaration' || node.type === 'variable_declaration') {
    return childrenOf(node).flatMap((each) => declare(each, container, reading, deprecated));
  }
  const nameNode = node.type === 'import_alias' ? inner : field(node, 'name');
  if (!nameNode) return [];
  if (nameNode.type.endsWith('_pattern')) {
    const names = nameNode
      .descendantsOfType(['identifier', 'shorthand_property_identifier_pattern'])
      .map((each) => each!.text);
    for (const name of names)
      push(container.locals, name, { line, declared: declaration('unknown', { path: reading.path, line }) });
    return names;
  }

  let binding: Binding;
  let name = nameNode.text;
  if (nameNode.type === 'string') {
    push(container.ambient, unquoted(nameNode), readBlock(node, container, reading));
    return [];
  }
  if (node.type === 'internal_module' || node.type === 'module') {
    [name, binding] = [name.split('.')[0]!, namespaceOf(node, container, reading)];
  } else binding = bindingOf(node.type === 'import_alias' ? node.lastNamedChild! : node, reading);
  if ('declared' in binding) binding.declared.deprecated = deprecated;
  push(container.locals, name, binding);
  return [name];
}

/** Returns true for an export that lists or assigns, which stops a declaration file from exporting everything. */
function readExport(node: SyntaxNode, container: Container, reading: Reading, deprecated: boolean): boolean {
  const line = lineOf(node, reading);
  const keywords = new Set([node.child(1)?.type, node.child(2)?.type]);
  const declared = field(node, 'declaration');
  if (declared) {
    for (const name of declare(declared, container, reading, deprecated)) {
      container.exports.set(keywords.has('default') ? 'default' : name, [{ line, alias: name }]);
    }
    return false;
  }
  const [source, first] = [field(node, 'source'), childrenOf(node).find(({ type }) => type !== 'comment')];
  if (keywords.has('namespace') || !first) return false;
  if (first.type === 'export_clause') {
    for (const each of childrenOf(first).filter(({ type }) => type === 'export_specifier')) {
      const [name, at] = [unquoted(field(each, 'name')), lineOf(each, reading)];
      push(
        container.exports,
        unquoted(field(each, 'alias')) || name,
        source ? { line: at, from: unquoted(source), name } : { line: at, alias: name },
      );
    }
  } else if (first.type === 'namespace_export')
    push(container.exports, unquoted(first.firstNamedChild), { line, from: unquoted(source), name: '*' });
  else if (source) container.stars.push(unquoted(source));
  else if (keywords.has('default')) push(container.exports, 'default', bindingOf(first, reading));
  else container.assigned = bindingOf(first, reading);
  return true;
}

/** The declarations and exports of a file or a block. In an `ambient` one, `export` may be left out. */
export function readContainer(block: SyntaxNode | null, reading: Reading, ambient: boolean): Container {
  const container = emptyContainer(reading.path);
  const unexported: string[] = [];
  let explicit = false;
  childrenOf(block).forEach((node, index, all) => {
    const deprecated = isDeprecation(all[index - 1]);
    container.isModule ||= node.type === 'export_statement' || node.type === 'import_statement';
    if (node.type === 'comment') return;
    if (node.type === 'export_statement') explicit = readExport(node, container, reading, deprecated) || explicit;
    else if (node.type === 'import_statement') readImport(node, container, lineOf(node, reading));
    else if (node.type === 'ERROR') container.open = true;
    else
      for (const name of declare(node, container, reading, deprecated))
        if (node.type !== 'import_alias') unexported.push(name);
  });
  for (const name of ambient && !explicit ? unexported : []) {
    if (!container.exports.has(name))
      container.exports.set(name, [{ line: container.locals.get(name)![0]!.line, alias: name }]);
  }
  return container;
}
