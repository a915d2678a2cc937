// What a Rust file declares, as plain data. Types are written without their paths and lifetimes.
import type { Signature } from '../../surface';

export interface RustAttributes {
  hidden?: true;
  deprecated?: true;
  nonExhaustive?: true;
  derives?: string[];
  /** Those without which it is not compiled. */
  features?: string[];
  /** It has a condition of any kind, so another item may stand in for it. */
  conditional?: true;
  /** `#[path]` */
  file?: string;
}

export interface RustItem extends RustAttributes {
  kind:
    | 'mod'
    | 'use'
    | 'fn'
    | 'struct'
    | 'enum'
    | 'union'
    | 'trait'
    | 'type'
    | 'const'
    | 'static'
    | 'macro'
    | 'impl'
    | 'field'
    | 'variant';
  /** A macro's ends with `!`, and a glob's is `*`. An `impl` has its trait's, or none. */
  name: string;
  line: number;
  isPublic: boolean;
  /** What a `use` imports, what an `impl` is for, or what a type alias names. */
  target?: string[];
  type?: string;
  signature?: Signature;
  /** `const`, `unsafe` and `async`. */
  qualifiers?: string[];
  /** A trait's item that has no default. */
  required?: true;
  /** The paths of a trait's supertraits. */
  supertraits?: string[][];
  /** How a struct or a variant is written. */
  shape?: 'unit' | 'tuple' | 'named';
  /** Missing for a module in a file of its own. */
  members?: RustItem[];
}

export interface RustOutline {
  items: RustItem[];
  /** The attributes that the file gives its own module. */
  attributes: RustAttributes;
  /** The words in its macros, any of which they may declare. */
  inMacros: string[];
}
