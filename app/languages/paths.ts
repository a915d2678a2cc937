// The files that code names without an import: in a string, in a path that it puts together, or in C's `#include`.
import { posix } from 'node:path';
import { type FileTree, type Reference, beside, foldersAround } from './loading';
import { lazily } from './lookups';

const PATH_STRING = /["'`]([\w@$-]*[./][\w@$./-]*)(?=["'`])/g;
const OWN_PLACE = /__dirname|__filename|import\.meta\.|__file__|__FILE__|__dir__|resources|pkgutil/;
/** Past this, a name such as `index.js` says nothing about which file is meant. */
const MAX_NAMESAKES = 4;

function filesEndingIn(files: FileTree, written: string): string[] {
  const namesakes = files.named.get(posix.basename(written)) ?? [];
  const ending = `/${written.replace(/^(?:\.{0,2}\/)+/, '')}`;
  return namesakes.length > MAX_NAMESAKES
    ? []
    : namesakes.filter((each) => files.has(each) && `/${each}`.endsWith(ending));
}

/** The strings of a text that are the path of a shipped file, or its name in code that looks for files beside itself. */
export function* namedFiles(text: string, path: string, files: FileTree): Generator<Reference> {
  const [seen, { named }] = [new Set<string>(), files];
  const looksAround = lazily(() => OWN_PLACE.test(text));
  for (const { 1: written = '', index: at } of text.matchAll(PATH_STRING)) {
    if (!named.has(written.slice(written.lastIndexOf('/') + 1)) || seen.has(written)) continue;
    seen.add(written);
    const fromRoot = written.startsWith(`${files.name}/`) ? written.slice(files.name!.length + 1) : written;
    const exact = [beside(path, written), posix.normalize(fromRoot)].find(files.has);
    yield { how: 'names', at, targets: exact ? [exact] : looksAround() ? filesEndingIn(files, written) : [] };
  }
}

/** A compiler's flags can add any folder to those that it searches. */
export function* includedFiles(text: string, path: string, files: FileTree): Generator<Reference> {
  for (const { 1: written = '', index: at } of text.matchAll(/#[ \t]*(?:include|import)[ \t]*["<]([^">\n]{1,300})/g)) {
    const exact = beside(path, written);
    yield { how: 'includes', at, targets: files.has(exact) ? [exact] : filesEndingIn(files, written) };
  }
}

/** A string, or a name and whether it is called. A string's prefix and an inline `require('path')` add nothing. */
const PIECE = /require\(["'][\w:]+["']\)|\b[fr](?=["'])|(["'`])((?:(?!\1).)*)\1|([\w$.]+)( ?[([])?|[^ \t\r]/g;
const INTERPOLATION = /[$#]?\{([^{}]*)\}|%s/g;
const ASSIGNMENT = /(?<![\w$.])([\w$]{1,80}) ?=(?![=>])\s*/g;
const HERE = /^(?:__(?:dirname|filename|file__|FILE__|dir__|name__|package__|path__)|import\.meta\b)/;
/** It stands in a path for the place of the code itself. */
const OWN = '\0';
const MAX_EXPRESSION = 300;
/** A larger file is a bundle, in which one name has many meanings. */
const MAX_WITH_VARIABLES = 200_000;

/** Returns a function that gives the path which the expression at a position makes, with `*` for what is not known. */
function pathReader(text: string): (at: number) => string {
  const variables = lazily(() => {
    const found = new Map<string, string | number>();
    for (const { 0: whole, 1: name = '', index } of text.length > MAX_WITH_VARIABLES ? [] : text.matchAll(ASSIGNMENT))
      found.set(name, found.has(name) ? '*' : index + whole.length);
    return found;
  });
  function valueOf(name: string, depth: number): string {
    const known = HERE.test(name) ? OWN : (variables().get(name) ?? '*');
    if (typeof known === 'string' || depth > 8) return typeof known === 'string' ? known : '*';
    variables().set(name, '*');
    const value = pathOf(text.slice(known, known + MAX_EXPRESSION), depth + 1) || '*';
    variables().set(name, value);
    return value;
  }
  function pathOf(source: string, depth: number): string {
    let [path, open] = ['', 0];
    for (const [piece, quote, content = '', name, call] of source.matchAll(PIECE)) {
      const goesOn = !call || !/^\.(?!concat|join|resolve)/.test(name!);
      if (open === 0 && (!goesOn || /^(?:[,;{)\]}\n]|do|if|unless)$/.test(piece))) break;
      if (call || piece === '(' || piece === '[') open++;
      else if (piece === ')' || piece === ']') open--;
      else if (quote) path += content.replace(INTERPOLATION, (_, inner = '') => pathOf(inner, depth) || '*');
      else if (name && !/^(?:\.|new$|await$)/.test(name)) path += valueOf(name, depth);
      else if (piece === ',' || piece === '/') path += '/';
    }
    return path.length > MAX_EXPRESSION ? `${path.slice(0, MAX_EXPRESSION)}*` : path;
  }
  return (at) => pathOf(text.slice(at, at + MAX_EXPRESSION), 0);
}

export interface PathRules {
  /** Matches, with the `g` flag, up to the argument of a call that loads. */
  loads: RegExp;
  /** Turns what such a call is given into a path. One that starts with a dot is the package's own. */
  asPath?(argument: string): string;
  /** The files that the language loads for a path from the package's root. */
  filesAt(path: string): string[];
}

/** These calls put a path together, list a folder or read a file, perhaps for a load that stands elsewhere. */
const MAKES_PATH = /(?:join|resolve|expand_path|glob|(?:readdir|readFile)(?:Sync)?|Path)\(|Dir\[/g;

/** For a text that loads by a computed path: the files that its paths can lead to. */
export function* builtPaths(text: string, path: string, files: FileTree, rules: PathRules): Generator<Reference> {
  const [pathAt, seen] = [pathReader(text), new Set<string>()];
  for (const isLoad of [true, false]) {
    for (const { 0: call, index: at } of text.matchAll(isLoad ? rules.loads : MAKES_PATH)) {
      const made = pathAt(isLoad || call.startsWith('readFile') ? at + call.length : at);
      const built = isLoad ? (rules.asPath?.(made) ?? made) : made;
      if (seen.has(built) || !(built.includes(OWN) || (isLoad && /^\.\.?\//.test(built)))) continue;
      seen.add(built);
      const [known = '', ...unknown] = built.replaceAll(OWN, '').split('*');
      const head = posix.join('.', unknown.length > 0 ? known.slice(0, known.lastIndexOf('/') + 1) : known);
      const inner = head.replace(/^(?:\.\.?(?:\/|$))+|\/$/g, '');
      if (unknown.at(-1)?.endsWith('.json') || (inner === '' && !isLoad)) continue;
      // Each language has its own ways to go up from a file, so any folder around it may be the one that is meant.
      const places = [beside(path, head), ...foldersAround(path).map((folder) => posix.join(folder, inner))];
      const exact = unknown.length > 0 ? undefined : places.map(rules.filesAt).find((found) => found.length > 0);
      const folder = (inner ? places : places.slice(0, 1)).find((each) => files.folders.has(each));
      if (exact) yield { how: isLoad ? 'imports' : 'names', at, targets: exact };
      if (folder && !(exact && isLoad)) yield { how: 'computes', at, targets: [`${folder}/**`] };
    }
  }
}
