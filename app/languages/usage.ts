// What a project's file does with the things that it imports, in the terms that all languages share.
import type { Unread } from './language';
import type { Loader, Surfaces } from './surface';

export interface Invocation {
  /** One for each argument that is given by position: the keys of an object literal, or else null. */
  positional: (string[] | null)[];
  named: string[];
  /** It spreads a list or a mapping, so there may be more arguments. */
  spread: boolean;
  /** With `new`. */
  constructs: boolean;
  /** Nothing takes its result. */
  discarded: boolean;
}

export interface Subclass {
  /** The members that it defines, each with its line. */
  own: Map<string, number>;
  /** It promises the members of its base, and inherits none. */
  implements?: true;
}

export type Step =
  | { kind: 'import'; module: string; loader: Loader }
  /** A `guessed` member is a free name that a wildcard import may have brought. */
  | { kind: 'member'; name: string; guessed?: true }
  | ({ kind: 'call' } & Invocation)
  | ({ kind: 'subclass' } & Subclass)
  /** Something that is declared to be of this type. `keys` are those of the object literal that it is set to. */
  | { kind: 'instance'; keys?: string[] }
  /** It is handed on to code that is not followed, stands in a type, or follows `instanceof`. */
  | { kind: 'value'; inType?: boolean; isOnlyCompared?: boolean }
  /** Something that comes from it in a way that is not followed, such as an element or a callback's parameter. */
  | { kind: 'derived' };

export type Access = Step & {
  /** The index of the access that gives what this one is done to. It is an earlier one, or -1 for an import. */
  of: number;
  line: number;
  /** The code is ready for it to fail. */
  guarded?: boolean;
};

/** The key in `exports` of what a CommonJS module sets `module.exports` to. */
export const WHOLE_MODULE = '=';

/** Past this many words, looking for each costs more than reading a file's imports. */
const MAX_SIEVED = 12;

const isInName = (byte = 0) => byte === 95 || ((byte | 32) >= 97 && (byte | 32) <= 122);

/** As often as they stand in code, the most common first. */
const BY_FREQUENCY = ' etsranio_lcdpumf.hg-bvyxwkqjz';

/** A search stops at each place that has its first byte, so it starts at the word's rarest one. `main` is not in `domain`. */
function searchFor(word: string, isWhole: boolean): (bytes: Buffer) => boolean {
  const whole = Buffer.from(word);
  const rarity = [...whole.subarray(0, -1)].map((byte) => BY_FREQUENCY.indexOf(String.fromCharCode(byte)) >>> 0);
  const skipped = Math.max(0, rarity.indexOf(rarity.reduce((most, each) => Math.max(most, each), 0)));
  const end = whole.subarray(skipped);
  return (bytes) => {
    for (let at = bytes.indexOf(end, skipped); at >= 0; at = bytes.indexOf(end, at + 1)) {
      const start = at - skipped;
      const runsOn = isWhole && isInName(bytes[at + end.length]);
      if (runsOn || (isInName(whole[0]) && isInName(bytes[start - 1]))) continue;
      if (whole.compare(bytes, start, at, 0, skipped) === 0) return true;
    }
    return false;
  };
}

/** A quick test that fails only for a file with none of these words. Unless `areWhole`, a name may go on after one. */
export function sieveFor(words: readonly string[], areWhole = false): (bytes: Buffer) => boolean {
  const searches = words.length > MAX_SIEVED ? [() => true] : words.map((word) => searchFor(word, areWhole));
  return (bytes) => searches.some((holds) => holds(bytes));
}

/** For a language in which an import spells a module's name as it is. `before` are the signs that may stand before it. */
export const spelling =
  (...before: string[]): Clients['spells'] =>
  (names) => {
    const outermost = names.filter((name) => !names.some((other) => other !== name && name.startsWith(other)));
    const mayHold = sieveFor(outermost);
    return (bytes) => mayHold(bytes) && outermost.some((name) => before.some((sign) => bytes.includes(sign + name)));
  };

export class Usage {
  readonly accesses: Access[] = [];
  /** The accesses that other files can import, by name. */
  readonly exports = new Map<string, number>();
  /** The imports of which it passes on every name. */
  readonly stars: number[] = [];
  /** Every name that stands after a dot. */
  readonly members = new Set<string>();
  /** Its strings, each with its first line. */
  readonly strings = new Map<string, number>();
  /** The lines that load a module by a computed name. */
  readonly dynamic: number[] = [];
  /** A part of the file does not parse. */
  isPartial = false;

  add(step: Step, of: number, line: number, guarded = false): number {
    return this.accesses.push({ ...step, of, line, guarded }) - 1;
  }
}

/** How to read the code that uses a language's packages. */
export interface Clients {
  files: RegExp;
  /** Files that can import a package too, and that Tare does not read. */
  otherFiles?: RegExp;
  /** What stands between the parts of an imported module's name. */
  separator: string;
  /** A quick test, on the text alone, of whether a file may import a module with one of these names. */
  spells(names: readonly string[]): (bytes: Buffer) => boolean;
  /** What a package is imported as, where a manifest can give it another name. */
  importName?(name: string): string;
  usageOf(text: string, path: string, boundName?: Surfaces['boundName']): Promise<Usage | Unread>;
  /** For a language in which calls are followed, through the project's own modules and into the package. */
  linking?: {
    /** Tests the name of a base from elsewhere. Any other may call every method of its subclasses. */
    plainBases: RegExp;
  };
}
