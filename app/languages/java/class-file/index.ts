import { TareError } from '../../../model/errors';
import { MIB } from '../../../model/limits';
import { formatBytes } from '../../../model/wording';
import { readAnnotation, readAnnotationValue } from './signatures';
import { readMethodCode } from './code';
import { ClassCursor, ConstantPool } from './constant-pool';
import type { ClassDeclaration, ClassField, ClassFile, ClassMethod } from './model';

/** Compilers stay far below it, since a class has at most 65,535 constants. */
const MAX_CLASS_BYTES = 8 * MIB;
const FIRST_MAJOR_VERSION = 45;

/** The name of each bit, from the lowest. */
const FLAGS = {
  class: 'public private protected static final - - - - interface abstract - synthetic annotation enum module',
  field: 'public private protected static final - volatile transient - - - - synthetic - enum',
  method: 'public private protected static final synchronized bridge varargs native - abstract strict synthetic',
};

type Attributes = Map<string, ClassCursor>;

/** A universal Mach-O binary has the same magic, and a small count where a class has its version. */
export function isClassFile(bytes: Buffer): boolean {
  return bytes.length >= 10 && bytes.readUInt32BE() === 0xcafebabe && bytes.readUInt16BE(6) >= FIRST_MAJOR_VERSION;
}

function openClass(bytes: Buffer) {
  if (!isClassFile(bytes)) throw new TareError('it is not a class file');
  if (bytes.length > MAX_CLASS_BYTES)
    throw new TareError(`the class file is larger than ${formatBytes(MAX_CLASS_BYTES)}`);
  const cursor = new ClassCursor(bytes);
  cursor.skip(8);
  return { cursor, pool: new ConstantPool(cursor) };
}

function readAttributes(cursor: ClassCursor, pool: ConstantPool): Attributes {
  return new Map(cursor.list(() => [pool.text(cursor.u2()), new ClassCursor(cursor.take(cursor.s4()))] as const));
}

function attribute<T>(attributes: Attributes, name: string, read: (cursor: ClassCursor) => T): T | null {
  const cursor = attributes.get(name);
  return cursor ? read(cursor) : null;
}

function listIn<T>(attributes: Attributes, name: string, item: (cursor: ClassCursor) => T): T[] {
  return attribute(attributes, name, (cursor) => cursor.list(() => item(cursor))) ?? [];
}

interface Declared {
  access: number;
  name: string;
  attributes: Attributes;
}

function declarationOf(
  kind: keyof typeof FLAGS,
  { access, name, attributes }: Declared,
  pool: ConstantPool,
): ClassDeclaration {
  const annotations = ['RuntimeVisibleAnnotations', 'RuntimeInvisibleAnnotations'].flatMap((each) =>
    listIn(attributes, each, (cursor) => readAnnotation(cursor, pool)),
  );
  // Compilers before Java 5 mark what they made up with an attribute.
  const bits = access | (attributes.has('Synthetic') ? 0x1000 : 0);
  return {
    name,
    flags: FLAGS[kind].split(' ').filter((flag, bit) => flag !== '-' && bits & (1 << bit)),
    signature: attribute(attributes, 'Signature', (cursor) => pool.text(cursor.u2())),
    deprecated: attributes.has('Deprecated') || annotations.some(({ type }) => type === 'java.lang.Deprecated'),
    annotations,
  };
}

/** Throws a TareError that says what is wrong with a damaged file. It does not verify the code as a JVM would. */
export function readClassFile(bytes: Buffer): ClassFile {
  const { cursor, pool } = openClass(bytes);
  const classAt = (from: ClassCursor) => pool.className(from.u2());
  const classOrNull = (index: number) => (index === 0 ? null : pool.className(index));
  const [access, name, superclass] = [cursor.u2(), classAt(cursor), classOrNull(cursor.u2())];
  const interfaces = cursor.list(() => classAt(cursor));
  const readMember = () => ({
    access: cursor.u2(),
    name: pool.text(cursor.u2()),
    descriptor: pool.text(cursor.u2()),
    attributes: readAttributes(cursor, pool),
  });
  const [fields, methods, attributes] = [
    cursor.list(readMember),
    cursor.list(readMember),
    readAttributes(cursor, pool),
  ];
  const bootstraps = listIn(attributes, 'BootstrapMethods', (each) => [each.u2()].concat(each.list(each.u2)));
  const nested = listIn(attributes, 'InnerClasses', (each) => ({
    inner: classAt(each),
    outer: each.u2(),
    simpleName: each.u2(),
    access: each.u2(),
  })).find(({ inner }) => inner === name);
  return {
    ...declarationOf('class', { access: nested?.access ?? access, name, attributes }, pool),
    majorVersion: bytes.readUInt16BE(6),
    superclass,
    interfaces,
    nesting: nested ? { outer: classOrNull(nested.outer) } : null,
    permittedSubclasses: listIn(attributes, 'PermittedSubclasses', classAt),
    fields: fields.map((field): ClassField => ({
      ...declarationOf('field', field, pool),
      descriptor: field.descriptor,
      constant: attribute(field.attributes, 'ConstantValue', (each) => pool.constant(each.u2())),
    })),
    methods: methods.map((method): ClassMethod => ({
      ...declarationOf('method', method, pool),
      descriptor: method.descriptor,
      exceptions: listIn(method.attributes, 'Exceptions', classAt),
      defaultValue: attribute(method.attributes, 'AnnotationDefault', (each) => readAnnotationValue(each, pool)),
      code: attribute(method.attributes, 'Code', (each) => readMethodCode(each, pool, bootstraps)),
    })),
  };
}

/** Every name, descriptor and string in a class file, whether or not its code uses them. */
export const classFileTexts = (bytes: Buffer): string[] => openClass(bytes).pool.texts();
