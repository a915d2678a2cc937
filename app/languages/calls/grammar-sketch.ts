// Draws the sketch of a file that tree-sitter has read. The tree is gone by the time that the sketch is used.
import type { Extent } from '../positions';
import { type SyntaxNode, nodesOf } from '../tree-sitter';
import type { NamedValue, Body, CallSite, Sketch } from './sketch';
import { type Capabilities, hintsAt } from './table';

/** What to make of the grammar's nodes, by their types. */
export interface SketchRules {
  bodies: Record<string, (node: SyntaxNode, outer: Body | null) => Pick<Body, 'runs' | 'name'> | null>;
  /** The fields of the name and of the value. */
  bindings: Record<string, [name: string, value: string]>;
  calls: Record<
    string,
    (node: SyntaxNode) => (Pick<CallSite, 'callee' | 'names'> & Partial<Extent> & { values: Extent[] }) | null
  >;
}

export const extentOfNode = ({ startIndex, endIndex }: SyntaxNode): Extent => ({ start: startIndex, end: endIndex });

/** A field's text, or the end of a long one: a chain of calls would otherwise be copied once for each link. */
export function fieldText(text: string, node: SyntaxNode, field: string): string {
  const child = node.childForFieldName(field);
  return child ? text.slice(Math.max(child.startIndex, child.endIndex - 200), child.endIndex) : '';
}

export function argumentsOf(node: SyntaxNode, isFunction: RegExp): Extent[] {
  const given = (node.childForFieldName('arguments')?.namedChildren ?? []) as SyntaxNode[];
  return given.filter(({ type }) => !isFunction.test(type)).map(extentOfNode);
}

/** The name that an assignment sets, or the two of a pair such as `(key, value)`. */
function namesSetBy(target: string): string[] {
  const [, first, second] = /^(?:mut |(?:Ok|Some)?\((?:mut )?|@@?)?([\w$]+)(?:, (\w+))?/.exec(target) ?? [];
  return [first, second].flatMap((name) => (name && !/^(?:_|err|ok)$/.test(name) ? name : []));
}

function draw(text: string, root: SyntaxNode, { bodies, bindings, calls }: SketchRules): Sketch {
  const [sites, bound] = [[] as CallSite[], [] as NamedValue[]];
  let body: Body | null = null;
  for (const node of nodesOf(root, [bodies, bindings, calls].flatMap(Object.keys))) {
    const [{ type }, extent] = [node, extentOfNode(node)];
    while (body && body.end <= extent.start) body = body.outer;
    const call = calls[type]?.(node);
    if (call) sites.push({ ...extent, ...call, body, values: () => call.values });
    const [target, field] = bindings[type] ?? [];
    const value = field && node.childForFieldName(field);
    if (value) {
      const isFunction = /^(?:func_literal|closure|lambda)/.test(value.type);
      for (const name of namesSetBy(fieldText(text, node, target!)))
        bound.push({ ...extentOfNode(value), name, scope: body, isFunction });
    }
    const inner: Pick<Body, 'runs' | 'name'> | null | undefined = bodies[type]?.(node, body);
    if (inner?.name) bound.push({ ...extent, name: inner.name, scope: null, isFunction: true });
    if (inner) body = { ...extent, ...inner, outer: body };
  }
  return { calls: sites.sort((a, b) => a.start - b.start), bindings: () => bound };
}

/** Returns a grammar's `sketches`. */
export function sketcher(table: Capabilities, rulesFor: (text: string, root: SyntaxNode) => SketchRules) {
  return (text: string, root: SyntaxNode): Sketch[] =>
    hintsAt(text, table) ? [draw(text, root, rulesFor(text, root))] : [];
}
