// The strings in a stretch of code, and what they say once they are joined or decoded.
import { unzipSync } from '../../platform/system/zlib';
import { type Kinds, contextOf } from '../kinds';
import type { Extent } from '../positions';

export interface Stretch {
  /** Without comments, and with `STRING_MARK` in place of each string. */
  code: string;
  /** Without their quotes, and with their escapes as written. */
  strings: string[];
}

const STRING_MARK = '\0';
/** Of a longer stretch, the start and the end are read: that is where code wraps a payload. */
const MAX_CHARACTERS = 3000;
const MAX_STRINGS = 200;
const MAX_LAYERS = 3;

const unquoted = (literal: string) =>
  literal.replace(/^(?:[a-z]{0,2}#{0,9}["'`]{1,3}|%[qQx]?[({[]|\})/i, '').replace(/(?:["'`]{1,3}#{0,9}|\$?\{)$/, '');

export function stretchOf(text: string, kinds: Kinds, { start, end }: Extent): Stretch {
  const stretch: Stretch = { code: '', strings: [] };
  const half = MAX_CHARACTERS / 2;
  const parts = end - start > MAX_CHARACTERS ? [start, start + half, end - half, end] : [start, end];
  for (let part = 0; part < parts.length; part += 2) {
    for (let from = parts[part]!, to = from; from < parts[part + 1]!; from = to) {
      const context = contextOf(kinds[from]!);
      while (to < parts[part + 1]! && contextOf(kinds[to]!) === context) to++;
      if (context === 'code') stretch.code += text.slice(from, to);
      else if (context === 'string' && stretch.strings.length < MAX_STRINGS) {
        stretch.code += STRING_MARK;
        stretch.strings.push(unquoted(text.slice(from, to)));
      }
    }
  }
  return stretch;
}

/** Code with its short strings back in place, for patterns such as `, 'base64')`. */
export function codeWithWords({ code, strings }: Stretch): string {
  let next = 0;
  return code.replaceAll(STRING_MARK, () => `"${/^[\w.-]{1,40}$/.exec(strings[next++]!)?.[0] ?? ''}"`);
}

type ConstantFinder = (name: string, index: string | undefined) => string | undefined;

/** Matches the separator in `list.join('')`, `''.join(list)`, `Join(list, "")` and `String.join("", list)`. */
const SEPARATOR = /(?<=[\])\w]\.join\()\0(?=\))|\0(?=\.join\()|(?<=String\.join\()\0|(?<=\}, )\0(?=\))/;

function separatorIn({ code, strings }: Stretch): string | undefined {
  if (/\bconcat\b|\]\.join\b(?!\()/.test(code)) return '';
  const at = /\b[jJ]oin\b/.test(code) ? code.search(SEPARATOR) : -1;
  return at < 0 ? undefined : strings[code.slice(0, at).split(STRING_MARK).length - 1];
}

/** The strings and constants that are added up or joined, two or more in each run. */
export function joinedRuns({ code, strings }: Stretch, constantOf: ConstantFinder): string[][] {
  const separator = separatorIn({ code, strings });
  // With any other separator, a list is a path or a command's arguments.
  const isJoined = separator === '' || separator === '.';
  if (!isJoined && !code.includes('+') && !/\0\s*\0/.test(code)) return [];
  const runs: string[][] = [[]];
  let next = 0;
  for (const [token, name, index] of code.matchAll(/([\w$]+)(?:\[(\d+)\])?|\S/g)) {
    const piece = token === STRING_MARK ? strings[next++] : name && constantOf(name, index);
    if (piece !== undefined) runs.at(-1)!.push(piece);
    else if (isJoined && token === ',') runs.at(-1)!.push(...separator);
    else if (token !== '+') runs.push([]);
  }
  return runs.filter((run) => run.length > 1);
}

/** The strings into which constants are interpolated, with those in place. */
export function filledStrings({ code, strings }: Stretch, constantOf: ConstantFinder): string[] {
  const filled = (name: string) => constantOf(name, undefined) ?? ' ';
  const inPlace = strings.flatMap((string) =>
    string.includes('://') && string.includes('{')
      ? string.replace(/#?\{(\w{1,80})\}/g, (_, name) => filled(name))
      : [],
  );
  // In JavaScript, each piece of a template is a string of its own.
  let next = 0;
  const templates = Array.from(code.matchAll(/\0(?:(?:\$\{)?\w{1,80}\}?\0)*/g), ([template]) =>
    template.replace(/\0|(?:\$\{)?(\w+)\}?/g, (_, name?: string) => (name ? filled(name) : strings[next++]!)),
  );
  return [...inPlace, ...templates.filter((text) => text.includes('://') && !strings.includes(text))];
}

export const unescaped = (string: string): string =>
  string.replace(/\\(?:x|u00)([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));

export function looksEncoded(string: string): boolean {
  const isMixed = /[A-Z].*[A-Z]/.test(string) && /[a-z\d]/.test(string.slice(1));
  return (
    /^(?:[\da-f]{2}){4,}$/i.test(string) || (/^[\w+/-]{2,}={0,2}$/.test(string) && (isMixed || string.endsWith('=')))
  );
}

function inflated(bytes: Buffer): Buffer {
  try {
    // The data may have been cut, and its start is enough.
    return unzipSync(bytes, { finishFlush: 2, maxOutputLength: 1 << 16 });
  } catch {
    return bytes;
  }
}

const isReadable = (text: string) => /^[\t\n\r -~]{4,}$/.test(text) && /[a-z]{2}/i.test(text);

/** The text behind hexadecimal or Base64, compressed or not. Null if there is none. */
export function decodedText(string: string, layer = 1): string | null {
  if (!looksEncoded(string)) return null;
  const bytes = Buffer.from(string, /^[\da-f]+$/i.test(string) ? 'hex' : 'base64');
  const text = (bytes[0] === 0x78 || bytes[0] === 0x1f ? inflated(bytes) : bytes).toString('latin1');
  if (!isReadable(text)) return null;
  return (layer < MAX_LAYERS && text.length > 15 && decodedText(text, layer + 1)) || text;
}

/** The texts that lists of character codes spell. */
export function spelledTexts(code: string): string[] {
  const lists = code.match(/\b(?:(?:0x[\da-f]{2}|\d{2,3}),\s{0,40}){3,600}(?:0x[\da-f]{2}|\d{2,3})\b/gi) ?? [];
  return lists.map((list) => String.fromCharCode(...list.split(',').map(Number))).filter(isReadable);
}
