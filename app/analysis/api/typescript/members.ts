import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field, unquoted } from '../read-source';
import { type Declaration, type Parameter, type Scope, type Signature, declaration, memberOf } from '../surface';

/** Where a parsed text lies in its file. */
export interface Origin {
  path: string;
  firstLine: number;
  /** JavaScript takes any arguments, so its parameters promise nothing. */
  typed: boolean;
}

export const lineOf = (node: SyntaxNode, origin: Origin): number => origin.firstLine + node.startPosition.row;
export const isDeprecation = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'comment' && /@deprecated\b/.test(node.text);

/** A type without what does not change it: comments, layout, the kind of quotes, a bundler's `$1` suffixes. */
export function typeText(node: SyntaxNode | null): string | null {
  if (!node) return null;
  return node.text
    .replace(/("[^"\n]*"|'[^'\n]*')|\/\*[^]*?\*\/|\/\/.*/g, (_, quoted?: string) =>
      quoted ? `"${quoted.slice(1, -1)}"` : '',
    )
    .replace(/\s+/g, ' ')
    .replace(/^:? ?\|? ?|(?<=\w)\$\d+\b|(?<=[{[(<]) |[;,]? ?(?=[}\])>])/g, '')
    .replace(/ ?([|&]) ?/g, ' $1 ')
    .replace(/ ?([,;:]) ?/g, (_, sign: string) => (sign === ':' ? ': ' : ', '))
    .trim();
}

function parameterOf(node: SyntaxNode, origin: Origin): Parameter {
  const pattern = field(node, 'pattern');
  return {
    name: pattern && /^(?:identifier|rest_pattern)$/.test(pattern.type) ? pattern.text : '{…}',
    line: lineOf(node, origin),
    passed: pattern?.type === 'rest_pattern' ? 'rest' : 'by-position',
    optional: node.type === 'optional_parameter' || field(node, 'value') !== null,
    type: typeText(field(node, 'type')),
    default: null,
  };
}

export function signaturesOf(node: SyntaxNode, origin: Origin): Signature[] {
  if (!origin.typed) return [];
  const parameters = childrenOf(field(node, 'parameters'))
    .filter((each) => each.type !== 'comment' && field(each, 'pattern')?.type !== 'this')
    .map((each) => parameterOf(each, origin));
  const returns = typeText(field(node, 'return_type') ?? field(node, 'type'));
  return [{ line: lineOf(node, origin), parameters, returns, wrapped: false }];
}

const UNNAMED: Record<string, string> = { call_signature: '()', construct_signature: 'new()', index_signature: '[]' };

function readMember(node: SyntaxNode, origin: Origin): [string, Declaration] | null {
  const nameNode =
    node.type === 'property_identifier' || node.type === 'string'
      ? node
      : (field(node, 'name') ?? field(node, 'property'));
  const name = UNNAMED[node.type] ?? unquoted(nameNode);
  const text = node.text;
  const modifiers = nameNode ? text.slice(0, nameNode.startIndex - node.startIndex) : '';
  if (name === '' || /^[#_]/.test(name) || /\bprivate\s/.test(modifiers)) return null;

  const spot = { path: origin.path, line: lineOf(node, origin) };
  const optional = nameNode !== null && /^\s*\?/.test(text.slice(nameNode.endIndex - node.startIndex));
  const isAccessor = /\b[gs]et\s+$/.test(modifiers);
  if (field(node, 'parameters') && !isAccessor) {
    return [name, declaration('function', spot, { optional, signatures: signaturesOf(node, origin) })];
  }
  const typeNode =
    field(node, 'type') ??
    field(node, 'return_type') ??
    (node.type === 'enum_assignment' ? field(node, 'value') : null);
  return [name, valueOf(typeNode, spot, origin, { optional })];
}

/** A variable or a property. An object type is followed into, and a function type is read as a function. */
export function valueOf(
  annotation: SyntaxNode | null,
  spot: Pick<Declaration, 'path' | 'line'>,
  origin: Origin,
  rest: Partial<Declaration> = {},
): Declaration {
  const type = annotation?.type === 'type_annotation' ? annotation.firstNamedChild : annotation;
  if (type?.type === 'function_type')
    return declaration('function', spot, { signatures: signaturesOf(type, origin), ...rest });
  if (type?.type !== 'object_type') return declaration('value', spot, { type: typeText(type), ...rest });
  const { hasError } = type;
  const scope = scopeOfMembers(readMembers(type, origin), () => hasError);
  return declaration('value', spot, { scope: () => scope, ...rest });
}

export function scopeOfMembers(members: Map<string, Declaration>, isUnsure: (name: string) => boolean): Scope {
  return {
    names: () => [...members.keys()],
    find: (name) => (members.has(name) ? memberOf(members.get(name)!) : undefined),
    doubt: (name) => (isUnsure(name) || members.has('[]') ? 'not all of its members could be listed' : null),
  };
}

/** The public members of a class, interface, object type or enum. Overloads become one. */
export function readMembers(body: SyntaxNode | null, origin: Origin): Map<string, Declaration> {
  const members = new Map<string, Declaration>();
  childrenOf(body).forEach((node, index, all) => {
    const read = node.type === 'comment' ? null : readMember(node, origin);
    if (!read) return;
    const [name, member] = read;
    member.deprecated = isDeprecation(all[index - 1]);
    const first = members.get(name);
    if (!first) members.set(name, member);
    else
      Object.assign(first, {
        signatures: [...first.signatures, ...member.signatures],
        deprecated: first.deprecated && member.deprecated,
        type: first.type ?? member.type,
      });
  });
  return members;
}
