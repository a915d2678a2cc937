// What a Python module or class binds, as plain data. Annotations and defaults are as they were written.

/** Its line counts from its function's. The name keeps its stars, and may be a bare `*` or `/`. */
export type WrittenParameter = [name: string, line: number, annotation: string | null, value: string | null];

export interface WrittenFunction {
  /** From the line of its binding, which differs for an overload. */
  line: number;
  /** Each with its `@`. */
  decorators: string[];
  parameters: WrittenParameter[];
  returns: string | null;
}

export interface Overloads {
  overloads: WrittenFunction[];
  deprecated: boolean;
}

export type Meaning =
  /** `assigned` is the start of what an annotated name in a class is set to, since it may describe a field. */
  | { kind: 'value'; annotation: string | null; alias?: string; assigned?: string }
  /** From `packFunction`. It is opened only where the two sides differ. */
  | { kind: 'function'; packed: string }
  | {
      kind: 'class';
      bases: string[];
      decorators: string[];
      /** From `packNamespace`, with the fields beside this one. It is opened only where the two sides differ. */
      body: string;
      deprecated: boolean;
    }
  /** A null name is the module itself. `from` may start with dots. */
  | { kind: 'import'; from: string; name: string | null; reexported: boolean };

export interface Binding {
  /** In a class, from the class's own line. */
  line: number;
  /** It exists, but is not meant for callers: a loop variable, a name for type checkers only. */
  incidental: boolean;
  meaning: Meaning;
}

export interface Namespace {
  bindings: [string, Binding][];
  stars: string[];
  /** `__all__`, as far as it is spelt out. */
  all: string[] | null;
  /** The names that it may provide at run time without binding them. */
  makes: 'any' | string[];
}

/** The names of the fields would be most of the text. */
type PackedOverload = [line: number, decorators: string[], parameters: WrittenParameter[], returns: string | null];
type PackedFunction = [isMethod: number, deprecated: number, overloads: PackedOverload[]];

/** `isMethod` only makes its text differ from a plain function's. */
export function packFunction({ overloads, deprecated }: Overloads, isMethod: boolean): string {
  const packed = overloads.map((each): PackedOverload => [each.line, each.decorators, each.parameters, each.returns]);
  return JSON.stringify([Number(isMethod), Number(deprecated), packed] satisfies PackedFunction);
}

export function unpackFunction(text: string): Overloads {
  const [, deprecated, packed] = JSON.parse(text) as PackedFunction;
  const overloads = packed.map(([line, decorators, parameters, returns]) => ({
    line,
    decorators,
    parameters,
    returns,
  }));
  return { overloads, deprecated: deprecated === 1 };
}

/** Each method is on a line of its own after these, so that its text need not be escaped again. */
type PackedMember = [name: string, line: number, incidental: number, meaning: Meaning | 0];
type Packed = [PackedMember[], Namespace['stars'], Namespace['all'], Namespace['makes'], heading: unknown];

/** `heading` only makes the texts of two classes differ where it does. */
export function packNamespace({ bindings, stars, all, makes }: Namespace, heading: unknown): string {
  const lines = [''];
  const members = bindings.map(([name, { line, incidental, meaning }]): PackedMember => {
    if (meaning.kind === 'function') lines.push(meaning.packed);
    return [name, line, Number(incidental), meaning.kind === 'function' ? 0 : meaning];
  });
  lines[0] = JSON.stringify([members, stars, all, makes, heading] satisfies Packed);
  return lines.join('\n');
}

export function unpackNamespace(text: string): Namespace {
  const lines = text.split('\n');
  const [members, stars, all, makes] = JSON.parse(lines[0]!) as Packed;
  let next = 1;
  const bindings = members.map(([name, line, incidental, meaning]): [string, Binding] => [
    name,
    { line, incidental: incidental === 1, meaning: meaning || { kind: 'function', packed: lines[next++]! } },
  ]);
  return { bindings, stars, all, makes };
}
