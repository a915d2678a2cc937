import { splitLines } from '../../diff/lines';
import { type InlinedLibrary, libraryAt } from './library-path';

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

function* commentLines(bytes: Buffer): Generator<{ line: number; text: string }, number> {
  const { starts, count } = splitLines(bytes);
  for (let line = 0; line < count; line++) {
    const end = starts[line + 1]!;
    let start = starts[line]!;
    while (start < end && (bytes[start] === SPACE || bytes[start] === TAB)) start++;
    if (start < end && (bytes[start] === SLASH || bytes[start] === SEMICOLON))
      yield { line, text: bytes.toString('utf8', start, Math.min(end, start + MAX_MARKER_BYTES)).trimEnd() };
  }
  return count;
}

/** In order and without overlap. */
export function inlinedRegions(bytes: Buffer): InlinedRegion[] {
  if (!bytes.includes('node_modules') && !bytes.includes('//#region \\0')) return [];
  const regions: InlinedRegion[] = [];
  let open: Omit<InlinedRegion, 'end'> | null = null;
  /** A library's source can have regions and comments of its own, inside the bundler's region. */
  let depth = 0;
  const moveTo = (line: number, library: InlinedLibrary | null) => {
    if (open) regions.push({ ...open, end: line });
    open = library && { ...library, start: line };
  };
  const comments = commentLines(bytes);
  let next = comments.next();
  for (; !next.done; next = comments.next()) {
    const { line, text } = next.value;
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
  moveTo(next.value, null);
  return regions;
}
