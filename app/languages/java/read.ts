// Reads Java. What runs unasked in it is static blocks, and the values of static fields.
import { NEVER, type SketchRules, argumentsOf, extentOfNode, fieldText, sketcher } from '../calls/sketch';
import type { Reading } from '../language';
import { type SyntaxNode, nodesOf, readByGrammar } from '../tree-sitter';
import { JAVA_CAPABILITIES } from './capabilities';
import { outlineOfJava } from './outline';

const FUNCTION = /^(?:lambda_expression|method_reference)$/;
/** The class of what such an expression gives. */
const RESULTS: [RegExp, string][] = [
  [/getRuntime\(\)$/, 'Runtime'],
  [/toURL\(\)$/, 'URL'],
  [/getEngineBy\w+\([^()]*\)$/, 'ScriptEngine'],
  [/\bHttpClient\s*\.new/, 'HttpClient'],
];

const simpleName = (type: string) => /\b(\w+)$/.exec(type.replace(/<.*/s, ''))?.[1] ?? '';

function rulesFor(text: string, root: SyntaxNode): SketchRules {
  const classOf = (value: string) =>
    RESULTS.find(([pattern]) => pattern.test(value))?.[1] ?? simpleName(/^\(?new ([\w.]+)/.exec(value)?.[1] ?? '');
  const types = new Map<string, string>();
  for (const node of nodesOf(root, [
    'local_variable_declaration',
    'field_declaration',
    'formal_parameter',
    'resource',
  ])) {
    const declared = node.childForFieldName('declarator') ?? node;
    const type = simpleName(fieldText(text, node, 'type'));
    types.set(fieldText(text, declared, 'name'), type === 'var' ? classOf(fieldText(text, declared, 'value')) : type);
  }
  const named = (node: SyntaxNode) => ({ runs: 'by-name', name: fieldText(text, node, 'name') }) as const;
  const isStatic = (node: SyntaxNode) => /\bstatic\b/.test(node.firstChild!.text);
  return {
    bodies: {
      method_declaration: named,
      constructor_declaration: named,
      field_declaration: (node) => (isStatic(node) ? null : NEVER),
      lambda_expression: ({ startIndex }) =>
        /(?:Thread|submit|execute|runAsync|doPrivileged)\($/.test(text.slice(Math.max(0, startIndex - 20), startIndex))
          ? null
          : NEVER,
    },
    bindings: {
      variable_declarator: ['name', 'value'],
      resource: ['name', 'value'],
      enhanced_for_statement: ['name', 'value'],
      assignment_expression: ['left', 'right'],
    },
    calls: {
      method_invocation(node) {
        const [holder, name] = [fieldText(text, node, 'object'), fieldText(text, node, 'name')];
        const receiver = node.childForFieldName('object');
        const type = () => types.get(holder.replace(/^this\./, '')) ?? (classOf(holder) || simpleName(holder));
        // An address is the receiver of the call that opens it.
        const address = receiver && /^(?:open|getContent)/.test(name) ? [extentOfNode(receiver)] : [];
        return {
          callee: receiver ? null : name,
          names: () => [`${type()}.${name}`, `.${name}`],
          values: [...address, ...argumentsOf(node, FUNCTION)],
        };
      },
      object_creation_expression(node) {
        const type = simpleName(fieldText(text, node, 'type'));
        return { callee: type, names: () => [`${type}.<init>`], values: argumentsOf(node, FUNCTION) };
      },
    },
  };
}

const javaSketches = sketcher(JAVA_CAPABILITIES, rulesFor);

const IN_TYPE = String.raw`[\w\s.,?<>[\]]`;
const COMPONENTS = [1, 2, 3].reduce((inner) => String.raw`\((?:${IN_TYPE}|${inner})*\)`, String.raw`\(${IN_TYPE}*\)`);
const PATTERN = String.raw`(?:final\s+)?[\w.]+(?:<${IN_TYPE}*>)?(?:\s*${COMPONENTS}|\s+\w+)`;
const PATTERNS = new RegExp(
  String.raw`(?<=\bcase\s)${PATTERN}(?:\s*,\s*${PATTERN})*|(?<=\binstanceof\s)${PATTERN}`,
  'g',
);

/** The grammar lacks some patterns of Java 21 and 22, and Java 25's module imports and statements before `super(…)`. */
const respell = (text: string) =>
  text
    .replace(PATTERNS, (pattern) => 'X x'.padEnd(pattern.length))
    .replace(/(?<=\bimport\s)module(?=\s+\w)/g, (word) => ' '.repeat(word.length))
    .replace(/\b(?:super|this)(?=\s*\()/g, (word) => word.toUpperCase());

export const readJava = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'java',
    respell,
    outline: outlineOfJava,
    sketches: javaSketches,
    comments: ['line_comment', 'block_comment'],
    literals: ['string_literal', 'character_literal'],
    definitions: {
      class_declaration: 'class',
      interface_declaration: 'class',
      enum_declaration: 'class',
      record_declaration: 'class',
      annotation_type_declaration: 'class',
      method_declaration: 'method',
      constructor_declaration: 'method',
      field_declaration: 'constant',
      constant_declaration: 'constant',
    },
    nameOf: (node) => node.childForFieldName('declarator')?.childForFieldName('name')?.text,
  });
