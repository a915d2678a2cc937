import { readFileSync } from 'node:fs';
import { TareError, causeOf, codeOf } from '../model/errors';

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
