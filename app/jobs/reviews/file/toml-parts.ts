// Where things stand in a text that is known to be valid TOML. The libraries that tell this build a tree of every
// token, which takes over a hundred times the memory of the text.
import { parse } from 'smol-toml';

/** A statement, an item of a list or a field of an inline table, without the space around it. Or a comment. */
export interface TomlPart {
  start: number;
  end: number;
  isComment: boolean;
}

const STRING = /"""(?:[^\\]|\\[^])*?"{3,5}|'{3}[^]*?'{3,5}|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'/.source;
const TOKEN = `${STRING}|#[^\\r\\n]*|[[\\]{},\\n]|[^\\s"'#[\\]{},]+`;
const KEY = new RegExp(`(?:${STRING}|[^="'])*`, 'y');

/** What lies between the separators that no bracket encloses. */
function split(text: string, from: number, to: number, separator: string): TomlPart[] {
  const parts: TomlPart[] = [];
  const tokens = Object.assign(new RegExp(TOKEN, 'g'), { lastIndex: from });
  let [depth, open]: [number, TomlPart | null] = [0, null];
  for (let match; (match = tokens.exec(text)) && match.index < to;) {
    const [first, start, end] = [match[0][0]!, match.index, tokens.lastIndex];
    if (depth === 0 && first === separator) open = null;
    else if (depth === 0 && first === '#') parts.push({ start, end, isComment: true });
    else if (first !== '\n') {
      if (!open) parts.push((open = { start, end, isComment: false }));
      open.end = end;
      depth += Number('[{'.includes(first)) - Number(']}'.includes(first));
    }
  }
  return parts;
}

/** Each `key = value` and each table's heading. */
export const statementsOf = (text: string) => split(text, 0, text.length, '\n').filter(({ isComment }) => !isComment);

/** What a list or an inline table holds. */
export const itemsOf = (text: string, { start, end }: Omit<TomlPart, 'isComment'>) =>
  split(text, start + 1, end - 1, ',');

/** Of `key = value`, however the key is quoted. For a dotted key, its first word. */
export function keyOf(text: string, { start }: TomlPart): string {
  KEY.lastIndex = start;
  return Object.keys(parse(`${KEY.exec(text)![0]} = 0`))[0]!;
}
