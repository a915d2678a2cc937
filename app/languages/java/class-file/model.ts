// A class file as plain data. Classes are named as in source, but with `$` before a nested one: java.util.Map$Entry.

/** A field or a method of any class. A constructor is named `<init>`. */
export interface MemberReference {
  owner: string;
  name: string;
  descriptor: string;
}

/** `value` is text for every type, since a long does not fit a number. A boolean or a char is stored as an int. */
export interface ClassConstant {
  type: 'string' | 'int' | 'long' | 'float' | 'double' | 'class' | 'method type';
  value: string;
}

/** What a method's instructions name: each thing once, in the order of first use. */
export interface MethodCode {
  /** With the methods behind its lambdas and method references, and the bootstrap methods that link them. */
  calls: MemberReference[];
  fields: MemberReference[];
  /** From the constant pool, so without the small numbers that an instruction holds itself. */
  constants: ClassConstant[];
  instructions: number;
  /** Of the instructions and exception handlers. The layout of the constant pool does not change it. */
  digest: string;
}

export interface ClassAnnotation {
  type: string;
  /** As in source, without the brackets: `since="9", forRemoval=true`. */
  elements: string;
}

export interface ClassDeclaration {
  name: string;
  /** The specification's names in lower case, without `ACC_`: public, static, varargs, synthetic. */
  flags: string[];
  /** With generic types, where it has any. */
  signature: string | null;
  deprecated: boolean;
  annotations: ClassAnnotation[];
}

export interface ClassField extends ClassDeclaration {
  descriptor: string;
  constant: ClassConstant | null;
}

export interface ClassMethod extends ClassDeclaration {
  descriptor: string;
  exceptions: string[];
  /** For an element of an annotation, as in source. */
  defaultValue: string | null;
  /** Null for an abstract or native method. */
  code: MethodCode | null;
}

/** A nested class has the flags that its source gave it, such as private and static. */
export interface ClassFile extends ClassDeclaration {
  /** 52 is Java 8, and each later release adds one. */
  majorVersion: number;
  superclass: string | null;
  interfaces: string[];
  /** Null for a top-level class. `outer` is null for a local or anonymous one. */
  nesting: { outer: string | null } | null;
  /** Empty unless it is sealed. */
  permittedSubclasses: string[];
  fields: ClassField[];
  methods: ClassMethod[];
}
