import { TareError } from '../../../model/errors';
import type { ClassCursor, ConstantPool } from './constant-pool';
import type { ClassAnnotation, ClassConstant } from './model';

/** A descriptor or a generic signature, with each type as source code writes it. */
export interface JavaSignature {
  /** With its angle brackets, or empty. */
  typeParameters: string;
  /** Null for anything but a method. */
  parameters: string[] | null;
  /** A field's type, a method's result, or a class's superclass and interfaces. */
  types: string[];
  exceptions: string[];
}

const PRIMITIVES: Record<string, string> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
  V: 'void',
};
/** The JVM allows an array 255 dimensions. */
const MAX_DEPTH = 300;

export function parseJavaSignature(text: string): JavaSignature {
  let at = 0;
  const bad = () => new TareError('the class file has a bad descriptor or signature');
  const takes = (mark: string) => text[at] === mark && ++at > 0;
  function until(marks: string): string {
    const start = at;
    while (at < text.length && !marks.includes(text[at]!)) at++;
    if (at === text.length) throw bad();
    return text.slice(start, at);
  }
  function listUntil(mark: string, item: () => string): string[] {
    const items: string[] = [];
    while (!takes(mark)) items.push(item());
    return items;
  }
  function typeArgument(depth: number): string {
    if (takes('*')) return '?';
    return (takes('+') ? '? extends ' : takes('-') ? '? super ' : '') + type(depth + 1);
  }
  function type(depth = 0): string {
    if (depth > MAX_DEPTH) throw bad();
    if (takes('[')) return `${type(depth + 1)}[]`;
    if (!takes('L') && !takes('T')) {
      const primitive = PRIMITIVES[text[at++] ?? ''];
      if (!primitive) throw bad();
      return primitive;
    }
    const part = () =>
      takes('<') ? `<${listUntil('>', () => typeArgument(depth)).join(', ')}>` : until('<;').replaceAll('/', '.');
    return listUntil(';', part).join('');
  }
  function typeParameter(): string {
    const name = until(':');
    const bounds: string[] = [];
    while (takes(':')) if (text[at] !== ':') bounds.push(type());
    return bounds.join() === 'java.lang.Object' ? name : `${name} extends ${bounds.join(' & ')}`;
  }
  const typeParameters = takes('<') ? `<${listUntil('>', typeParameter).join(', ')}>` : '';
  const signature: JavaSignature = {
    typeParameters,
    parameters: takes('(') ? listUntil(')', type) : null,
    types: [type()],
    exceptions: [],
  };
  while (at < text.length) (takes('^') ? signature.exceptions : signature.types).push(type());
  return signature;
}

/** A constant as source code writes it. `descriptor` tells a boolean or a char from the int that holds it. */
export function javaLiteral({ type, value }: ClassConstant, descriptor = ''): string {
  if (type === 'string') return JSON.stringify(value);
  if (type === 'class') return value.startsWith('[') ? parseJavaSignature(value).types[0]! : value;
  if (descriptor === 'Z' && /^[01]$/.test(value)) return String(value === '1');
  if (descriptor === 'C') return `'${JSON.stringify(String.fromCharCode(Number(value))).slice(1, -1)}'`;
  return value + ({ long: 'L', float: 'f', double: 'd' }[type as string] ?? '');
}

const MAX_NESTING = 32;

const typeAt = (cursor: ClassCursor, pool: ConstantPool) => parseJavaSignature(pool.text(cursor.u2())).types[0]!;

export const annotationText = ({ type, elements }: ClassAnnotation) =>
  elements ? `@${type}(${elements})` : `@${type}`;

export function readAnnotationValue(cursor: ClassCursor, pool: ConstantPool, depth = 0): string {
  if (depth > MAX_NESTING) throw new TareError(`the class file nests its annotations more than ${MAX_NESTING} deep`);
  const tag = String.fromCharCode(cursor.u1());
  if (tag === 's') return JSON.stringify(pool.text(cursor.u2()));
  if (tag === 'e') return `${typeAt(cursor, pool)}.${pool.text(cursor.u2())}`;
  if (tag === 'c') return `${typeAt(cursor, pool)}.class`;
  if (tag === '@') return annotationText(readAnnotation(cursor, pool, depth + 1));
  if (tag === '[') return `{${cursor.list(() => readAnnotationValue(cursor, pool, depth + 1)).join(', ')}}`;
  return javaLiteral(pool.constant(cursor.u2()), tag);
}

export function readAnnotation(cursor: ClassCursor, pool: ConstantPool, depth = 0): ClassAnnotation {
  const element = () => `${pool.text(cursor.u2())}=${readAnnotationValue(cursor, pool, depth)}`;
  return { type: typeAt(cursor, pool), elements: cursor.list(element).join(', ') };
}
