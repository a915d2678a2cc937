import { type Entry, bytesOf, textOf } from '../../../archive/entry';
import { type Pair, diffOf } from '../../../diff/pair';
import { grammarFor } from '../../../model/languages';
import { MIB } from '../../../model/limits';
import { formatBytes } from '../../../model/wording';
import type { Inspection } from '../rule';

export type Dialect = 'javascript' | 'typescript' | 'tsx' | 'python';

/** One version of a file of code. */
export interface Code {
  path: string;
  text: string;
  /** Null for a language whose calls Tare does not read. */
  dialect: Dialect | null;
}

export interface AddedLine {
  number: number;
  /** Where it starts in the text. */
  index: number;
  text: string;
}

export interface CodeFile extends Code {
  pair: Pair;
  added: AddedLine[];
  /** The old version's text; empty for a new file. */
  oldText(): string;
}

export const MAX_SCANNED_BYTES = 32 * MIB;
const OTHER_CODE = new Set([
  'typescript',
  'shell',
  'bat',
  'powershell',
  'cpp',
  'csharp',
  'rust',
  'go',
  'java',
  'kotlin',
  'scala',
  'ruby',
  'php',
  'perl',
  'lua',
  'swift',
]);
const NOT_SHIPPED_TO_RUN =
  /(?:^|\/)(?:(?:tests?|__tests__|spec|examples?|docs?|benchmarks?)\/|test_[^/]*$|conftest\.py$)|[._](?:test|spec)\.\w+$/;

/** Tests, examples and docs: scanned like the rest, but not loaded by those who import the package. */
export const isAside = (path: string): boolean => NOT_SHIPPED_TO_RUN.test(path);

/** Node runs a file of any name that it is asked to require, so a name that lies is judged by the content. */
function dialectByContent(entry: Entry): Dialect | null {
  const isUnnamed = !/\.[^./]+$/.test(entry.path);
  if (!(isUnnamed || entry.executable || entry.path.endsWith('.map')) || entry.size > MAX_SCANNED_BYTES) return null;
  const start = bytesOf(entry).toString('latin1', 0, 200);
  if (/^#!.*\bpythonw?/.test(start)) return 'python';
  return /^#!.*\b(?:node|bun|deno)\b/.test(start) ||
    (entry.path.endsWith('.map') && !/^(?:\)\]\}'.*)?\s*\{\s*"/.test(start))
    ? 'javascript'
    : null;
}

export function dialectOf(entry: Entry): Dialect | null {
  const { path, kind } = entry;
  if (kind === 'symlink' || /\.d\.[cm]?ts$/.test(path)) return null;
  if (/\.[cm]?jsx?$/i.test(path)) return 'javascript';
  if (/\.[cm]?tsx?$/i.test(path)) return path.endsWith('x') ? 'tsx' : 'typescript';
  return /\.(?:pyw?|pth)$/i.test(path) ? 'python' : dialectByContent(entry);
}

export function codeOf(entry: Entry): Code {
  return { path: entry.path, text: textOf(entry), dialect: dialectOf(entry) };
}

function addedLines(pair: Pair, text: string, whole: boolean): AddedLine[] {
  const ranges = whole ? [{ newStart: 0, newEnd: Infinity }] : diffOf(pair).changes;
  const added: AddedLine[] = [];
  let [number, index] = [0, 0];
  for (const { newStart, newEnd } of ranges) {
    for (; number < newEnd && index < text.length; number++) {
      const end = text.indexOf('\n', index) + 1 || text.length;
      if (number >= newStart) added.push({ number: number + 1, index, text: text.slice(index, end) });
      index = end;
    }
  }
  return added;
}

/** Null for a pair that brings no new code. */
export function codeFileOf(pair: Pair, { manifests, skip }: Inspection): CodeFile | null {
  const { old: before, new: entry, path } = pair;
  if (!entry) return null;
  const isHookScript = manifests.new.installScripts.includes(path) && !/\.(?:json|gyp)$/.test(path);
  const dialect = dialectOf(entry) ?? (isHookScript && grammarFor(path) === 'plaintext' ? 'javascript' : null);
  if (!dialect && !OTHER_CODE.has(grammarFor(path))) return null;
  // A file that was data, under another name, is new as code.
  const becameCode = before !== null && dialect !== null && dialectOf(before) === null;
  if (pair.sameBytes && !becameCode) return null;
  if (entry.size > MAX_SCANNED_BYTES) {
    skip(path, `It is larger than ${formatBytes(MAX_SCANNED_BYTES)}, so its code was not scanned.`);
    return null;
  }
  // A NUL in a comment makes a script binary to a differ, and no less a script.
  const isNew = !before || becameCode || before.size > MAX_SCANNED_BYTES || diffOf(pair).binary;
  const text = textOf(entry);
  const oldText = () => (before && !becameCode && before.size <= MAX_SCANNED_BYTES ? textOf(before) : '');
  return { path, text, dialect, pair, added: addedLines(pair, text, isNew), oldText };
}
