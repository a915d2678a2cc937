import type { Entry } from '../core/archive/entry';
import type { Origin } from '../model/artifact';
import { groupedBy } from '../model/multimap';
import type { SourceClaims } from '../model/repository';
import { listedFew } from '../model/wording';

export interface Shipped {
  entries: Map<string, Entry>;
  name: string | null;
  version: string | null;
  origin: Origin | undefined;
}

/** What a packing tool had before it. */
export interface Packing extends Shipped {
  commit: string;
  /** The text of the file's own counterpart in the repository; empty if it has none. */
  counterpart: string;
  /** The manifests in the package's folder and above it, the nearest first. */
  manifests: SourceManifest[];
}

export interface SourceManifest {
  path: string;
  /** The folder of the package that it is about. */
  folder: string;
  text: string;
}

/** A file that the packing tool writes is no difference, unless it has a `fault`. */
export type PackedFile = { checked: string | null } | { fault: string };

/** How one kind of package is made from its repository. */
export interface SourceRules {
  claims(shipped: Shipped): Partial<SourceClaims>;
  /** Matches the paths of manifests in a repository. */
  manifestPaths: RegExp;
  /** Whether a manifest there is that of the named package. It may throw for one that is malformed. */
  declares(text: string, name: string): boolean;
  /** True where the files lie in a folder such as `src/` in the repository, but at the top of the package. */
  isRearranged?(shipped: Shipped): boolean;
  /** Where a file lies in the package's folder, if the tool moves or renames it. */
  sourcePathOf?(path: string): string | undefined;
  /** Null for a file that the tool does not write. It may throw for one that is malformed. */
  checkPacked?(entry: Entry, packing: Packing): PackedFile | null;
}

export const UNCHECKED: PackedFile = { checked: null };

/** `strangers` are what a packed file says, but the repository does not. */
export function packedUnless(strangers: string[], checked: string): PackedFile {
  return strangers.length > 0 ? { fault: `The repository does not account for ${listedFew(strangers)}.` } : { checked };
}

/** Python's and Ruby's comments, strings, names and brackets. Ruby's `%w[a b]` and `%q<a>` are strings too. */
const TOKEN =
  /#.*|"""[^]*?"""|'{3}[^]*?'{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|%[qw][[(<{][^[\]()<>{}]*[\])>}]|\w+|[[\](){},\n]/gi;
const ASSIGNMENT = /^[ \t]*(\w+)(?::[^=\n]+|[ \t]*\+?)=/gm;

function stringsIn(token: string): string[] | null {
  if (/^%w/i.test(token)) return token.slice(3, -1).trim().split(/\s+/);
  if (token[0] === '%') return [token.slice(3, -1)];
  const quote = /^(?:"""|'{3}|["'])/.exec(token)?.[0];
  return quote
    ? token
        .slice(quote.length, -quote.length)
        .replace(/\\(["'])/g, '$1')
        .split(/\n|\\n/)
    : null;
}

/**
 * For a manifest that is a program, which Tare does not run: the strings that can become the value of a setting.
 * They stand after its name, or after the name of a variable that stands there. Comments and the values
 * of other settings, such as the description, are not among them.
 */
export function stringsOfSetting(program: string, setting: RegExp): string[] {
  const tokens = (program.match(TOKEN) ?? []).filter((token) => token[0] !== '#');
  const places = groupedBy([...tokens.keys()], (at) => stringsIn(tokens[at]!)?.[0] ?? tokens[at]!);
  const names = new Set([...places.keys()].filter((name) => setting.test(name)));
  const assigned = new Set(Array.from(program.matchAll(ASSIGNMENT), ([, name]) => name));
  const [strings, seen] = [[] as string[], new Set<number>()];
  for (const name of names) {
    for (const place of places.get(name)!) {
      // The name may be a key in brackets, as in `options["install_requires"] = …`.
      let at = place + (tokens[place + 1] === ']' ? 2 : 1);
      for (let depth = 0; at < tokens.length && !seen.has(at); at++) {
        const token = tokens[at]!;
        depth += Number('[({'.includes(token)) - Number('])}'.includes(token));
        if (depth < 0 || (depth === 0 && ',\n'.includes(token))) break;
        seen.add(at);
        const texts = stringsIn(token);
        if (texts) strings.push(...texts.map((text) => text.trim()));
        else if (/^\w/.test(token) && assigned.has(token)) names.add(token);
      }
    }
  }
  return strings;
}
