// A file's calls and variables, in the terms that all languages share.
import type { Extent } from '../positions';

/** A function, or a block that loading the file does not enter. */
export interface Body extends Extent {
  outer: Body | null;
  /** `at-once` is whenever the body around it runs; `by-name` is when one that runs calls `name`. */
  runs: 'at-once' | 'by-name' | 'never';
  name: string;
}

export interface CallSite extends Extent {
  body: Body | null;
  /** The name under which this file may define what is called. */
  callee: string | null;
  /** Every full name that the callee may stand for, such as `child_process.exec` for `cp.exec`. */
  names(): string[];
  /** What it is given, apart from functions. */
  values(): Extent[];
}

/** The value or the function that a name is given. */
export interface NamedValue extends Extent {
  name: string;
  /** Where the name can be seen. Null for the whole file. */
  scope: Extent | null;
  isFunction: boolean;
}

export interface Sketch {
  /** In the order of their starts. */
  calls: CallSite[];
  bindings(): NamedValue[];
}
