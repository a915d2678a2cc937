// What runs unasked in Rust: a function that is marked as a constructor.
import { type SketchRules, argumentsOf, extentOfNode, fieldText, sketcher } from '../calls/grammar-sketch';
import { type SyntaxNode, nodesOf } from '../tree-sitter';
import { RUST_CAPABILITIES } from './capabilities';

const MAX_WILDCARDS = 20;
const CONSTRUCTOR = /#\[(?:ctor|static_init)\b[^\]]{0,80}\]\s{0,80}(?:#\[[^\]]{0,80}\]\s{0,80}){0,3}$/;
/** The loader calls the functions whose addresses stand in these sections. */
const START_SECTION = /"(?:\.init_array|\.ctors|\.CRT\$XCU|__DATA,__mod_init_func)[^=]{0,300}=\s{0,80}(\w+)/g;
const PATH_AT_END = /(?<![\w.:])(?:\w{1,60}::){0,8}\w{1,60}$/;

/** Each name that a `use` brings in, with its full path. A wildcard's name is `*`. */
function usesIn(declaration: string): [name: string, path: string][] {
  const uses: [string, string][] = [];
  const prefixes = [''];
  for (const [, written = '', alias, end] of `${declaration},`.matchAll(
    /(?<![\w:*])([\w:*]*)(?: as (\w+))?\s{0,80}([{},])/g,
  )) {
    const path = (prefixes.at(-1)! + written).replace(/^::|::self$/g, '').slice(0, 200);
    if (end === '{') prefixes.push(path);
    else if (written !== '') uses.push([alias ?? path.split('::').at(-1)!, path]);
    if (end === '}' && prefixes.length > 1) prefixes.pop();
  }
  return uses;
}

function rulesFor(text: string, root: SyntaxNode): SketchRules {
  const uses = nodesOf(root, ['use_declaration']).flatMap((node) =>
    usesIn(node.childForFieldName('argument')?.text ?? ''),
  );
  const paths = new Map(uses);
  const wildcards = uses.flatMap(([name, path]) => (name === '*' ? path.slice(0, -1) : [])).slice(0, MAX_WILDCARDS);
  const started = new Set(Array.from(text.matchAll(START_SECTION), ([, name]) => name));
  const before = ({ startIndex }: SyntaxNode) => text.slice(Math.max(0, startIndex - 200), startIndex);
  function namesOf(callee: string): string[] {
    if (/\bOpenOptions::/.test(callee) && callee.endsWith('.open')) return ['std::fs::OpenOptions::open'];
    const [, first, rest = ''] = /^(?:::)?(\w+)(::[\w:]+)?$/.exec(callee) ?? [];
    if (first === undefined) return [];
    if (paths.has(first)) return [paths.get(first) + rest];
    return ['', ...wildcards].map((prefix) => prefix + first + rest);
  }
  const site = (callee: string) => ({ callee: /^\w+$/.test(callee) ? callee : null, names: () => namesOf(callee) });
  return {
    bodies: {
      function_item(node) {
        const name = fieldText(text, node, 'name');
        return { runs: started.has(name) || CONSTRUCTOR.test(before(node)) ? 'at-once' : 'by-name', name };
      },
      // Their values are computed on first use, if not by the compiler.
      static_item: () => ({ runs: 'never', name: '' }),
      const_item: () => ({ runs: 'never', name: '' }),
      macro_definition: () => ({ runs: 'never', name: '' }),
      macro_invocation: (_, outer) => (outer ? null : { runs: 'never', name: '' }),
    },
    bindings: {
      let_declaration: ['pattern', 'value'],
      let_condition: ['pattern', 'value'],
      for_expression: ['pattern', 'value'],
      assignment_expression: ['left', 'right'],
      static_item: ['name', 'value'],
      const_item: ['name', 'value'],
    },
    calls: {
      call_expression: (node) => ({
        ...site(fieldText(text, node, 'function')),
        values: argumentsOf(node, /^closure/),
      }),
      // The grammar leaves a macro's arguments as tokens.
      token_tree(node) {
        const callee = text[node.startIndex] === '(' && PATH_AT_END.exec(before(node))?.[0];
        return callee
          ? { ...site(callee), start: node.startIndex - callee.length, values: [extentOfNode(node)] }
          : null;
      },
    },
  };
}

export const rustSketches = sketcher(RUST_CAPABILITIES, rulesFor);
