// The first two lines of a script can change what all the others mean.
import { lineEndAt } from './positions';

/** A file can be a comment to one interpreter and a command to the one that its first line names. */
export function foreignShebang(text: string, interpreter: RegExp): string | null {
  const foreign = text.startsWith('#!') && !interpreter.test(text.slice(0, Math.min(lineEndAt(text, 0), 256)));
  return foreign ? 'its first line names the interpreter of another language' : null;
}

const CODING = /coding[ \t]*[:=][ \t]*([-\w.]+)/gi;
const MAY_BE_OTHER = /coding[ \t]*[:=][ \t]*(?!utf-8(?![-\w.]))[-\w.]/i;

/** In Python and Ruby, a comment on the first or second line decides how all the other bytes are read. Null for UTF-8. */
export function declaredEncoding(text: string): string | null {
  const start = text.slice(0, lineEndAt(text, lineEndAt(text, 0) + 1));
  if (!MAY_BE_OTHER.test(start)) return null;
  const comments = start.split('\n').filter((line) => /^\s*#/.test(line));
  const codings = Array.from(comments.join('\n').matchAll(CODING), ([, coding]) => coding!);
  // After a byte-order mark, Python takes only the usual spelling.
  const utf8 = text.startsWith('\ufeff') ? /^utf[-_]8$/i : /^utf[-_]?8$/i;
  return codings.find((coding) => !utf8.test(coding))?.slice(0, 40) ?? null;
}

export function otherEncoding(text: string): string | null {
  const encoding = declaredEncoding(text);
  return encoding && `it declares the encoding ${encoding}`;
}
