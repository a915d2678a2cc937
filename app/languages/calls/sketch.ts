// A file's calls and variables, in the terms that all languages share.
import type { Kinds } from '../kinds';
import type { Extent } from '../positions';
import { type SyntaxNode, nodesOf } from '../tree-sitter';
import { type Capabilities, hintsAt } from './table';

/** A function, or a block that loading the file does not enter. */
export interface Body extends Extent {
  outer: Body | null;
  /** `at-once` is whenever the body around it runs; `by-name` is when one that runs calls `name`. */
  runs: 'at-once' | 'by-name' | 'never';
  name: string;
}

export interface CallSite extends Extent {
  body: Body | null;
  /** The name under which this file may define what is called. */
  callee: string | null;
  /** Every full name that the callee may stand for, such as `child_process.exec` for `cp.exec`. */
  names(): string[];
  /** What it is given, apart from functions. */
  values(): Extent[];
}

/** The value or the function that a name is given. */
export interface NamedValue extends Extent {
  name: string;
  /** Where the name can be seen. Null for the whole file. */
  scope: Extent | null;
  isFunction: boolean;
}

export interface Sketch {
  /** In the order of their starts. */
  calls: CallSite[];
  bindings(): NamedValue[];
}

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

export const NEVER = { runs: 'never', name: '' } as const;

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

/** Returns a grammar's `sketches`. The tree is gone by the time that a sketch is used. */
export function sketcher(table: Capabilities, rulesFor: (text: string, root: SyntaxNode, kinds: Kinds) => SketchRules) {
  return (text: string, root: SyntaxNode, kinds: Kinds): Sketch[] =>
    hintsAt(text, table) ? [draw(text, root, rulesFor(text, root, kinds))] : [];
}
