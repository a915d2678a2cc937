import type { Grammar } from '../../../syntax/grammars';
import type { Declaration, Scope, Sources } from '../surface';
import type { Origin } from './members';

/** A class, interface or enum. Its members are parsed only if its text has changed. */
export interface Shape {
  source: string;
  bases: string[];
  members(): Scope;
}

export type Binding = { line: number } & (
  | { declared: Declaration; shape?: Shape; body?: () => Container }
  /** `a.b.c`, looked up from the scope that holds the binding. */
  | { alias: string }
  /** `*` is the whole module. */
  | { from: string; name: string }
);

/** A module or a namespace. */
export interface Container {
  path: string;
  locals: Map<string, Binding[]>;
  exports: Map<string, Binding[]>;
  /** The modules of `export * from`. */
  stars: string[];
  /** `export =`, or `module.exports =`. */
  assigned: Binding | null;
  /** It may export names that are not listed. */
  open: boolean;
  /** `declare module "name"` blocks; `declare global` is under the name `global`. */
  ambient: Map<string, Container[]>;
  /** It has an import or an export, so its declarations are not global. */
  isModule: boolean;
}

export interface Reading extends Origin {
  sources: Sources;
  grammar: Grammar;
}

export function emptyContainer(path: string): Container {
  return {
    path,
    locals: new Map(),
    exports: new Map(),
    stars: [],
    assigned: null,
    open: false,
    ambient: new Map(),
    isModule: false,
  };
}
