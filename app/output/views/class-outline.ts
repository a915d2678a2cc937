import { type Entry, bytesOf } from '../../core/archive/entry';
import { type Pair, entriesOfPair } from '../../core/diff/pair';
import { readClassFile } from '../../languages/java/class-file';
import type {
  ClassDeclaration,
  ClassField,
  ClassFile,
  ClassMethod,
  MemberReference,
  MethodCode,
} from '../../languages/java/class-file/model';
import { annotationText, javaLiteral, parseJavaSignature } from '../../languages/java/class-file/signatures';
import { bySide } from '../../model/report';
import { plural } from '../../model/wording';
import { JAVA_CLASS, typeOf } from './file-type';
import type { Rendering } from './rendering';

/** Flags that are no modifier in source code. */
const UNWRITTEN = new Set(['varargs', 'interface', 'annotation', 'enum', 'module']);
/** Java 5 has version 49. */
const VERSION_OFFSET = 44;

const words = (...parts: (string | false | null)[]) => parts.filter(Boolean).join(' ');
const clause = (keyword: string, types: string[]) => types.length > 0 && `${keyword} ${types.join(', ')}`;
const modifiers = ({ flags }: ClassDeclaration) => flags.filter((flag) => !UNWRITTEN.has(flag)).join(' ');
const indented = (lines: string[]) => lines.map((line) => line && `  ${line}`);

function annotationLines({ annotations, deprecated }: ClassDeclaration): string[] {
  const isUnsaid = deprecated && !annotations.some(({ type }) => type === 'java.lang.Deprecated');
  return [...(isUnsaid ? ['// deprecated'] : []), ...annotations.map(annotationText)];
}

function fieldLines(field: ClassField): string[] {
  const { name, descriptor, signature, constant } = field;
  const type = parseJavaSignature(signature ?? descriptor).types[0]!;
  return [
    ...annotationLines(field),
    `${words(modifiers(field), type, name, constant && `= ${javaLiteral(constant, descriptor)}`)};`,
  ];
}

function callText({ owner, name, descriptor }: MemberReference): string {
  const type = javaLiteral({ type: 'class', value: owner });
  return `${name === '<init>' ? `new ${type}` : `${type}.${name}`}(${parseJavaSignature(descriptor).parameters?.join(', ')})`;
}

function codeLines({ calls, fields, constants, instructions, digest }: MethodCode): string[] {
  const values = constants.filter(({ type }) => type !== 'class' && type !== 'method type');
  const constructed = new Set(calls.filter(({ name }) => name === '<init>').map(({ owner }) => owner));
  const types = constants.filter(({ type, value }) => type === 'class' && !constructed.has(value));
  return [
    ...values.map((each) => `constant ${javaLiteral(each)}`),
    ...calls.map((each) => `calls ${callText(each)}`),
    ...fields.map(({ owner, name }) => `uses ${owner}.${name}`),
    ...types.map((each) => `uses ${javaLiteral(each)}`),
    `// ${plural(instructions, 'instruction')}, digest ${digest.slice(0, 16)}`,
  ];
}

function methodLines(method: ClassMethod, owner: string): string[] {
  const { name, descriptor, signature, flags, defaultValue, code } = method;
  const { typeParameters, parameters, types, exceptions } = parseJavaSignature(signature ?? descriptor);
  const listed = (parameters ?? []).join(', ');
  const call = `${name === '<init>' ? owner : name}(${flags.includes('varargs') ? listed.replace(/\[\]$/, '...') : listed})`;
  const head = words(
    modifiers(method),
    typeParameters,
    !name.startsWith('<') && types[0]!,
    name !== '<clinit>' && call,
    clause('throws', exceptions.length > 0 ? exceptions : method.exceptions),
    defaultValue && `default ${defaultValue}`,
  );
  return ['', ...annotationLines(method), ...(code ? [`${head} {`, ...indented(codeLines(code)), '}'] : [`${head};`])];
}

function classHead(file: ClassFile): string {
  const { name, flags, signature, permittedSubclasses } = file;
  const generic = signature === null ? null : parseJavaSignature(signature);
  const [superclass, ...interfaces] = generic?.types ?? [file.superclass, ...file.interfaces];
  const kind = ['annotation', 'interface', 'enum', 'module'].find((flag) => flags.includes(flag)) ?? 'class';
  return words(
    modifiers(file),
    kind === 'annotation' ? '@interface' : kind,
    name + (generic?.typeParameters ?? ''),
    clause('extends', superclass && superclass !== 'java.lang.Object' ? [superclass] : []),
    clause(flags.includes('interface') ? 'extends' : 'implements', interfaces as string[]),
    clause('permits', permittedSubclasses),
  );
}

function outlineOf(entry: Entry | null): string[] {
  if (!entry) return [];
  const file = readClassFile(bytesOf(entry));
  const release = file.majorVersion - VERSION_OFFSET;
  const lines = [
    `// Compiled for Java ${release < 5 ? `1.${release}` : release}`,
    ...annotationLines(file),
    `${classHead(file)} {`,
    ...indented([
      ...file.fields.flatMap(fieldLines),
      ...file.methods.flatMap((method) => methodLines(method, file.name)),
    ]),
    '}',
  ];
  // The JVM allows a line break in a name.
  return lines.map((line) =>
    line.replace(/[\n\r\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

export function renderClassOutline(pair: Pair): Rendering | null {
  // A module's descriptor has no members: what it requires and exports shows in its strings.
  if (!/(?<!module-info)\.class$/i.test(pair.path)) return null;
  if (entriesOfPair(pair).some((entry) => typeOf(entry) !== JAVA_CLASS)) return null;
  return {
    rendition: 'outline',
    lines: bySide(pair, outlineOf),
    grammar: 'java',
    statement: "This is an outline of a compiled class. A method's digest changes with any of its instructions.",
    whenSame: 'The outlines are the same, but the bytes differ: line numbers, for one, are not in an outline.',
  };
}
