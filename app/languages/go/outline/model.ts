// What a Go file declares, as plain data. In a type, `«path»Name` is a name from the package at that import path, which is
// empty for the file's own.

export interface GoDeclaration {
  name: string;
  line: number;
  kind: 'func' | 'var' | 'const' | 'field' | 'struct' | 'interface' | 'defined' | 'alias';
  /** Null where it is left to be inferred. For a struct or an interface, its type parameters. */
  type: string | null;
  deprecated: boolean;
  /** A constant's expression. */
  value?: string;
  /** A field or an element of an interface that has no name of its own. */
  embedded?: true;
  receiver?: { name: string; pointer: boolean };
  members?: GoDeclaration[];
}

export interface GoOutline {
  packageName: string;
  /** What follows `//go:build`. */
  constraint: string | null;
  declarations: GoDeclaration[];
}
