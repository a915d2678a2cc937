// Reads Go. What runs unasked in it is `init`, and the values of a package's variables.
import { type SketchRules, argumentsOf, extentOfNode, fieldText, sketcher } from '../calls/sketch';
import { COMMENT, type Kinds, keepComments, keepSpacing } from '../kinds';
import type { Reading } from '../language';
import { lineEndAt, lineStartAt } from '../positions';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { GO_CAPABILITIES } from './capabilities';
import { outlineOfGo } from './outline';

/** A variable, a field or a parameter that holds a client, as in `c := &http.Client{}` and `var d net.Dialer`. */
const CLIENT = /\b(\w{1,60})(?::| :?=)? {1,40}[&*]?(\w{1,30}\.(?:Client|Dialer))\b/g;
/** As in `var start = exec.Command`. */
const ALIAS = /\b(\w{1,60}) :?= (\w{1,30}\.[A-Z]\w{0,30})$/gm;
const ON_LITERAL = /^\(&?(\w+\.\w+)\{[^]*\}\)(\.\w+)$/;

function rulesFor(text: string, root: SyntaxNode): SketchRules {
  const imports = nodesOf(root, ['import_spec']).map((spec) => {
    const path = fieldText(text, spec, 'path').slice(1, -1);
    return [fieldText(text, spec, 'name') || path.split('/').at(-1)!, path] as const;
  });
  const packages = new Map(imports);
  const dotted = imports.flatMap(([name, path]) => (name === '.' ? path : [])).slice(0, 20);
  const clients = new Map(Array.from(text.matchAll(CLIENT), ([, name, type]) => [name, type!]));
  const aliases = new Map(Array.from(text.matchAll(ALIAS), ([, name, meant]) => [name!, meant!]));
  const methods = new Set(nodesOf(root, ['method_declaration']).map((node) => fieldText(text, node, 'name')));
  function localName(callee: string): string | null {
    const parts = callee.split('.');
    const isOwn = parts.length === 1 ? /^\w+$/.test(callee) : !packages.has(parts[0]!) && methods.has(parts.at(-1)!);
    return isOwn ? parts.at(-1)! : null;
  }
  function namesOf(called: string): string[] {
    const written = aliases.get(called) ?? called;
    const [holder, method] = written.split('.').slice(-2);
    const isClient = method !== undefined && clients.has(holder) && !packages.has(holder!);
    const callee = isClient ? `${clients.get(holder)}.${method}` : written.replace(ON_LITERAL, '$1$2');
    const [, first = '', rest] = /^(\w+)(\.[\w.]+)?$/.exec(callee) ?? [];
    if (rest === undefined) return dotted.map((path) => `${path}.${first}`);
    return packages.has(first) ? [packages.get(first) + rest] : [];
  }
  const named = (node: SyntaxNode) => {
    const name = fieldText(text, node, 'name');
    return { runs: name === 'init' && node.type === 'function_declaration' ? 'at-once' : 'by-name', name } as const;
  };
  return {
    bodies: {
      function_declaration: named,
      method_declaration: named,
      func_literal({ startIndex, endIndex }) {
        const name = /\b(\w+) :?= $/.exec(text.slice(Math.max(0, startIndex - 80), startIndex))?.[1] ?? '';
        return { runs: text[endIndex] === '(' ? 'at-once' : name ? 'by-name' : 'never', name };
      },
    },
    bindings: {
      var_spec: ['name', 'value'],
      const_spec: ['name', 'value'],
      short_var_declaration: ['left', 'right'],
      assignment_statement: ['left', 'right'],
      range_clause: ['left', 'right'],
    },
    calls: {
      call_expression(node) {
        const callee = fieldText(text, node, 'function');
        const values = argumentsOf(node, /^func_literal$/);
        return { callee: localName(callee), names: () => namesOf(callee), values };
      },
      composite_literal(node) {
        const type = fieldText(text, node, 'type');
        return type.endsWith('.Cmd')
          ? { callee: null, names: () => namesOf(type), values: [extentOfNode(node)] }
          : null;
      },
    },
  };
}

const goSketches = sketcher(GO_CAPABILITIES, rulesFor);

const CGO = /^["`](?:C|\\x43|\\103|\\u0043|\\U00000043)["`]$/;
const PRAGMA = /\/\/(?:[a-z\d]+:[a-z\d]|line |[ \t]*\+\w)/g;
/** `go test` compares an example's output with the comment that follows these words. */
const OUTPUT = /\/[/*]\s*(?:unordered )?output:/gi;

/** Any comment of a file that imports "C" may be compiled, and a blank line before the import decides which. */
function keepCgo(text: string, kinds: Kinds, root: SyntaxNode): void {
  if (!/["`](?:C["`]|\\)/.test(text)) return;
  const last = nodesOf(root, ['import_spec']).findLast((spec) => CGO.test(spec.childForFieldName('path')!.text));
  if (!last) return;
  keepComments(kinds, 0, text.length);
  keepSpacing(kinds, 0, last.endIndex);
}

function refine(text: string, kinds: Kinds, root: SyntaxNode): null {
  keepCgo(text, kinds, root);
  for (const { index, 0: pragma } of text.matchAll(PRAGMA)) {
    if (kinds[index] !== COMMENT) continue;
    const [start, end] = [lineStartAt(text, index), lineEndAt(text, index)];
    keepComments(kinds, start, end);
    // A pragma counts only at the start of its line, and `+build` only with a blank line after it.
    if (text.slice(start, index).trim() === '') keepSpacing(kinds, start, index);
    const blank = pragma.includes('+') && /^\n\s*/.exec(text.slice(end, end + 200))?.[0];
    if (blank) keepSpacing(kinds, end + 1, end + blank.length);
  }
  for (const { index } of text.matchAll(OUTPUT)) {
    let end = index;
    while (kinds[end] === COMMENT || /\s/.test(text[end] ?? '')) end++;
    keepComments(kinds, index, end);
  }
  return null;
}

function nameOf(node: SyntaxNode): string | undefined {
  const receiver = node.childForFieldName('receiver');
  if (!receiver) return undefined;
  return `${nodesOf(receiver, ['type_identifier'])[0]?.text}.${node.childForFieldName('name')?.text}`;
}

/** Since Go 1.26 `new` takes a value too. Under another name it is an ordinary call. */
const respell = (text: string, root: SyntaxNode) =>
  text.replace(/\bnew(?=\s*\()/g, (word, at: number) =>
    root.descendantForIndex(at, at + 3)?.parent?.hasError ? 'neW' : word,
  );

export const readGo = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'go',
    outline: outlineOfGo,
    sketches: goSketches,
    comments: ['comment'],
    literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
    definitions: {
      function_declaration: 'function',
      method_declaration: 'method',
      type_spec: 'class',
      type_alias: 'type',
      const_spec: 'constant',
    },
    nameOf,
    respell,
    refine,
  });
