import { textOf } from '../../../archive/entry';
import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field } from '../read-source';
import { type Declaration, declaration, lazily } from '../surface';
import type { Binding, Reading, Shape } from './container';
import { lineOf, readMembers, scopeOfMembers, signaturesOf, typeText, valueOf } from './members';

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
