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
