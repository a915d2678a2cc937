import { type Entry, bytesOf } from '../../core/archive/entry';
import { splitLines } from '../../core/diff/lines';
import type { Pair } from '../../core/diff/pair';
import type { BundledLibrary } from '../../model/bundles';
import { MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import { oncePer } from '../../model/once';
import { SIDES, type Side, type Sides } from '../../model/report';

export interface InlinedLibrary {
  name: string;
  /** Null unless the package manager put it in a folder's name. */
  version: string | null;
}

const MAX_PATH_LENGTH = 1000;
const NAME = /^(?:@[\w.~-]+\/)?[\w~-][\w.~-]*(?=\/)/;
const VERSION = /^\d+\.\d+\.\d+(?:-[a-z\d.-]+)?/i;
/** Yarn ends a folder's name with a hash or two. */
const YARN_HASH = /-[\da-f]{10}(?:-[\da-f]{10})?(?:\.zip)?$/;
/** Rolldown's name for the helpers that it inlines from a package of its own. */
const BUNDLER_HELPER = /^\\(?:0|u0000)(@?[\w.+-]+)@(\d[\w.-]*)\//;

function versionIn(folder: string, name: string): string | null {
  // pnpm, Bun and Deno; then Yarn.
  for (const prefix of [`${name.replace('/', '+')}@`, `${name.replace('/', '-')}-npm-`])
    if (folder.startsWith(prefix)) return VERSION.exec(folder.slice(prefix.length).replace(YARN_HASH, ''))?.[0] ?? null;
  return null;
}

/** The installed package that a module's path lies in. Null for the bundle's own source. */
export function libraryAt(path: string): InlinedLibrary | null {
  if (path.length > MAX_PATH_LENGTH) return null;
  const helper = BUNDLER_HELPER.exec(path);
  if (helper) return { name: helper[1]!.replace('+', '/'), version: helper[2]! };
  // Webpack writes its loaders before the module, each with a `!`.
  const parts = `/${path.slice(path.lastIndexOf('!') + 1).replace(/\\+/g, '/')}`.split(/[/:]node_modules(?=\/)/);
  const name = parts.length > 1 ? NAME.exec(parts.at(-1)!.slice(1))?.[0] : undefined;
  // A library's own source map can point out of its folder, at a `src` that was never installed.
  return name && !/(?:^|\/)src$/.test(name)
    ? { name, version: versionIn(parts.at(-2)!.split('/').at(-1)!, name) }
    : null;
}

const KEY = '"sources"';
const [QUOTE, BACKSLASH, CLOSE] = Buffer.from('"\\]');

/** Each string of a source map's `sources`. The rest of the map, which is most of it, is not parsed. */
function* mapSources(map: Buffer): Generator<string> {
  // An index map has one list for each section.
  for (let at = map.indexOf(KEY); at >= 0; at = map.indexOf(KEY, at)) {
    at += KEY.length;
    if (!/^\s*:\s*\[/.test(map.toString('latin1', at, at + 16))) continue;
    for (; at < map.length && map[at] !== CLOSE; at++) {
      if (map[at] !== QUOTE) continue;
      const start = ++at;
      while (at < map.length && map[at] !== QUOTE) at += map[at] === BACKSLASH ? 2 : 1;
      yield map.toString('utf8', start, at).replaceAll('\\/', '/');
    }
  }
}

/** The source map that a file ends with, if it carries one. */
function inlineMapOf(bytes: Buffer): Buffer | null {
  const comment = bytes.indexOf('# sourceMappingURL=data:application/json');
  const data = comment < 0 ? -1 : bytes.indexOf('base64,', comment);
  if (data < 0) return null;
  const end = bytes.indexOf('\n', data);
  return Buffer.from(bytes.toString('latin1', data + 'base64,'.length, end < 0 ? undefined : end), 'base64');
}

/** Lines count from 0, and the end is exclusive. The bundler's comments are included. */
export interface InlinedRegion extends InlinedLibrary {
  start: number;
  end: number;
}

const MAX_MARKER_BYTES = 1000;
const [SPACE, TAB, SLASH, SEMICOLON] = Buffer.from(' \t/;');

/** Each of these starts a module, which runs up to the next. */
const MODULE_COMMENTS = [
  // esbuild and Bun
  /^\/\/ ((?:\(disabled\):)?[\w.@~][^\s*]*\.(?:[cm]?[jt]sx?|json|vue|svelte|css))$/,
  /^\/\* ([\w.@~][^\s*]*\.css) \*\/$/,
  // webpack and Rspack
  /^\/\*\*\*\/ "([^"]+)":?$/,
  /^;?\/\/ CONCATENATED MODULE: (.+)$/,
  /^;\/\/ (\S.*)$/,
];
/** A module known by number, webpack's own code, the end of a module, and what esbuild appends. */
const ENDS_MODULE = /^(?:\/\*{3,6}\/|\/\/ EXTERNAL MODULE: |\/\/ Annotate the CommonJS|\/\/# sourceMappingURL=)/;

/** In order and without overlap. */
function inlinedRegions(bytes: Buffer): InlinedRegion[] {
  if (!bytes.includes('node_modules') && !bytes.includes('//#region \\0')) return [];
  const regions: InlinedRegion[] = [];
  let open: Omit<InlinedRegion, 'end'> | null = null;
  /** A library's source can have regions and comments of its own, inside the bundler's region. */
  let depth = 0;
  const moveTo = (line: number, library: InlinedLibrary | null) => {
    if (open) regions.push({ ...open, end: line });
    open = library && { ...library, start: line };
  };
  const { starts, count } = splitLines(bytes);
  for (let line = 0; line < count; line++) {
    const end = starts[line + 1]!;
    let start = starts[line]!;
    while (start < end && (bytes[start] === SPACE || bytes[start] === TAB)) start++;
    if (start === end || (bytes[start] !== SLASH && bytes[start] !== SEMICOLON)) continue;
    const text = bytes.toString('utf8', start, Math.min(end, start + MAX_MARKER_BYTES)).trimEnd();
    if (text.startsWith('//#region ')) {
      const path = text.slice('//#region '.length);
      const library = libraryAt(path);
      const isModule = library !== null || /^\S+\.\w+$/.test(path);
      if (isModule) moveTo(line, library);
      if (isModule || depth > 0) depth = isModule ? 1 : depth + 1;
    } else if (depth > 0) {
      if (text.startsWith('//#endregion') && --depth === 0) moveTo(line + 1, null);
    } else {
      const path = MODULE_COMMENTS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
      if (path) moveTo(line, libraryAt(path));
      else if (ENDS_MODULE.test(text)) moveTo(line, null);
    }
  }
  moveTo(count, null);
  return regions;
}

interface Mention extends InlinedLibrary {
  path: string;
  line: number | null;
}

const isBundle = ({ path, size }: Entry) => size <= MAX_WHOLE_FILE_BYTES && /\.(?:[cm]?js|css)(?:\.map)?$/i.test(path);

/**
 * The lines of a bundle that its comments attribute to other packages. Anyone can write such a comment, so this may
 * sort lines but must never hide them.
 */
export const vendoredRegions = oncePer((entry: Entry): InlinedRegion[] =>
  isBundle(entry) && !/\.map$/i.test(entry.path) ? inlinedRegions(bytesOf(entry)) : [],
);

function mentionsIn(entry: Entry | null): Mention[] {
  if (!entry || !isBundle(entry)) return [];
  const { path } = entry;
  const bytes = bytesOf(entry);
  const isMap = /\.map$/i.test(path);
  const mentions = vendoredRegions(entry).map((region): Mention => ({ ...region, path, line: region.start + 1 }));
  const map = isMap ? bytes : inlineMapOf(bytes);
  for (const source of map ? mapSources(map) : []) {
    const library = libraryAt(source);
    if (library) mentions.push({ ...library, path, line: null });
  }
  return mentions;
}

function describe(name: string, mentions: Sides<Mention[]>): BundledLibrary {
  const [before = null, after = null] = SIDES.map((side) =>
    mentions[side].length > 0 ? [...new Set(mentions[side].flatMap(({ version }) => version ?? []))].toSorted() : null,
  );
  const changed = !before || !after || (before.length > 0 && after.length > 0 && before.join() !== after.join());
  const side = after ? 'new' : 'old';
  const known = new Set(before);
  const rank = ({ version, line }: Mention) => 2 * Number(known.has(version!)) + Number(line === null);
  const { path, line } = mentions[side].reduce((best, each) => (rank(each) < rank(best) ? each : best));
  return { name, old: before, new: after, changed, side, path, line };
}

/** Upgraded, added, removed, unchanged. One that only lost a second copy counts as removed. */
function order({ old: before, new: after, changed }: BundledLibrary): number {
  if (!changed) return 3;
  return !before ? 1 : after?.some((version) => !before.includes(version)) ? 0 : 2;
}

/** The libraries inlined in a package's bundles, the changed ones first. Empty unless a file that differs names one. */
export function bundledLibraries(pairs: readonly Pair[], unchanged: readonly Pair[]): BundledLibrary[] {
  const byName = new Map<string, Sides<Mention[]>>();
  const note = (mention: Mention, sides: readonly Side[]) => {
    if (!byName.has(mention.name)) byName.set(mention.name, { old: [], new: [] });
    for (const side of sides) byName.get(mention.name)![side].push(mention);
  };
  for (const pair of pairs) for (const side of SIDES) for (const each of mentionsIn(pair[side])) note(each, [side]);
  // A library that left one bundle may still be in another.
  if (byName.size > 0) for (const pair of unchanged) for (const each of mentionsIn(pair.new)) note(each, SIDES);
  return [...byName]
    .map(([name, mentions]) => describe(name, mentions))
    .toSorted((a, b) => order(a) - order(b) || (a.name < b.name ? -1 : 1));
}
