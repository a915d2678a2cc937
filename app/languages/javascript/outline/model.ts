// What a JavaScript or TypeScript file declares, as plain data.
import type { Declaration, Flow, Signature } from '../../surface';

/** A declaration without its place. Its lines count from its binding's line, and its types are as they were written. */
export interface Described {
  kind: Declaration['kind'];
  line: number;
  name?: string;
  optional?: true;
  deprecated?: true;
  /** It is a plain object, which cannot be called. */
  plain?: true;
  type?: string;
  typeParameters?: string[] | undefined;
  signatures?: Signature[];
  members?: Described[];
}

/** What a name in a module stands for. */
export type Bound = { line: number } & (
  | {
      /** A `Described` as JSON: quick to send and to compare, and opened only where the two sides differ. */
      described: string;
      bases?: string[];
      flow?: Flow;
      /** A namespace's content, an object's properties, or what is assigned to it and to its prototype. */
      body?: DeclarationBlock;
      /** For a function without types: its own names, with what it returns as `assigned`. */
      result?: DeclarationBlock;
    }
  /** `a.b.c`, looked up from the block that holds it. */
  | { alias: string }
  /** `*` is the whole module. */
  | { from: string; name: string }
);

/** A module or a namespace. */
export interface DeclarationBlock {
  locals: Map<string, Bound[]>;
  exports: Map<string, Bound[]>;
  /** The modules of `export * from`. */
  stars: string[];
  /** `export =`, or `module.exports =`. */
  assigned: Bound | null;
  /** It may export names that are not listed. */
  open: boolean;
  /** Some of its names are computed at run time. */
  computed?: true;
  /** It has an import or an export, so its declarations are not global. */
  isModule: boolean;
}

export interface FileOutline extends DeclarationBlock {
  /** `declare module "name"` blocks; `declare global` is under the name `global`. */
  ambient: [string, DeclarationBlock][];
  /** The paths of `/// <reference path>`. */
  references: string[];
  /** A JavaScript class can also get a member by assignment. */
  assignedProperties: Set<string>;
}

export function emptyBlock(): DeclarationBlock {
  return { locals: new Map(), exports: new Map(), stars: [], assigned: null, open: false, isModule: false };
}

export function emptyFileOutline(): FileOutline {
  return { ...emptyBlock(), ambient: [], references: [], assignedProperties: new Set() };
}
