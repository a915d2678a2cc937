import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { TareError, causeOf, codeOf } from '../../model/errors';

/** Null for a file that is not there. One that cannot be read is an error, since it may name a private registry. */
export function readText(path: string): string | null {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return null;
    throw new TareError(`${path} could not be read: ${causeOf(error)}`);
  }
  if (text.includes('\0')) throw new TareError(`${path} is not UTF-8 text; save it as UTF-8`);
  return text;
}

/** A folder and those above it, from the nearest. */
export function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** Undefined for a file that is not there. A parser's own message quotes the line, which may hold a password. */
export function readParsed(path: string, language: string, parse: (text: string) => unknown): unknown {
  const text = readText(path);
  try {
    return text === null ? undefined : parse(text);
  } catch (error) {
    const { line, linePos } = error as { line?: number; linePos?: { line: number }[] };
    const at = line ?? linePos?.[0]?.line;
    throw new TareError(`${path} is not valid ${language}${at ? `, on line ${at}` : ''}`);
  }
}
