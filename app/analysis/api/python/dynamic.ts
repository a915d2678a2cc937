import type { SyntaxNode } from '../../../syntax/parser';
import { childrenOf, field } from '../read-source';

const WRITES_ANY_GLOBAL =
  /\b(?:globals|vars|locals)\(\)(?:\[[^\]]+\]\s*=[^=]|\.update|\.setdefault)|=\s*(?:globals|vars|locals)\(\)$|sys\.modules\[__name__\]|^[\w, ]*\b__getattr__\b.*=/m;
/** Copying and unpickling also fill `__dict__`, but only with what another instance had. */
const WRITES_ANY_MEMBER = /setattr\((?:self|cls), *[^"' ]|(?<!__setstate__[^\n]*\n\s*)self\.__dict__\.update/;
/** A `__getattr__` with any of these looks the name up elsewhere, and not just among names that it spells out. */
const LOOKS_UP = /\bgetattr\(|import_module|__import__|\.get\(|\[\w+\]|return [\w.]+\(\w/;

/** Tells whether a module or a class may provide a name that it does not bind. */
export function madeAtRunTime(node: SyntaxNode, source: string): (name: string) => boolean {
  const isClass = node.type === 'class_definition';
  if (node.hasError) return () => true;
  const statements = source.includes('__getattr') ? childrenOf(isClass ? field(node, 'body') : node) : [];
  const hook = statements.find(
    (each) => /def __getattr(?:ibute)?__\b/.test(each.text) && each.type !== 'class_definition',
  )?.text;
  const makesAny = (isClass ? WRITES_ANY_MEMBER : WRITES_ANY_GLOBAL).test(source) || LOOKS_UP.test(hook ?? '');
  // Python looks for special methods on the class itself, past any hook.
  return (name) =>
    !(isClass && name.startsWith('__')) &&
    (makesAny || (hook !== undefined && new RegExp(`["']${name}["']`).test(source)));
}
