import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field, push, unquoted } from '../read-source';
import { declaration, lazily } from '../surface';
import { bindingOf } from './bindings';
import { type Binding, type Container, type Reading, emptyContainer } from './container';
import { isDeprecation, lineOf } from './members';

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
