import jsTokens from 'js-tokens';
import type { MinifiedSyntax } from '../../checks/minified';

export interface Reformatted {
  /** Joined, they are the text without its line feeds: nothing is dropped, not even a space. */
  lines: string[];
  depths: number[];
  /** The line on which each line of the text starts. */
  lineStarts: number[];
}

/** A shorter pair of brackets stays on one line, unless it holds statements. */
const SHORT_GROUP = 80;
/** A shorter argument keeps the next one on its line. */
const SHORT_ARGUMENT = 40;
const CSS_TOKEN = /\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]+|\\[^])*"?|'(?:[^'\\\n]+|\\[^])*'?|\\[^]|[^{}()[\];,"'\\/]+|[^]/g;
const CLOSERS = new Map([
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
]);

function tokensOf(text: string, syntax: MinifiedSyntax): string[] {
  return syntax === 'css' ? (text.match(CSS_TOKEN) ?? []) : Array.from(jsTokens(text), ({ value }) => value);
}

/** Marks the opening brackets whose contents get lines of their own. Each decision rests on that group alone. */
function brokenGroups(tokens: string[], syntax: MinifiedSyntax): Uint8Array {
  const broken = new Uint8Array(tokens.length);
  const open: { index: number; offset: number; statements: boolean }[] = [];
  let offset = 0;
  tokens.forEach((token, index) => {
    const group = open.at(-1);
    if (CLOSERS.has(token)) {
      open.push({ index, offset, statements: token === '{' && syntax === 'css' });
      broken[index] = 1;
    } else if (group && token === CLOSERS.get(tokens[group.index]!)) {
      open.pop();
      if (!group.statements && offset - group.offset < SHORT_GROUP) broken[group.index] = 0;
    } else if (group && token === ';' && tokens[group.index] === '{') group.statements = true;
    offset += token.length;
  });
  return broken;
}

/**
 * Breaks minified text into lines. It reads tokens and no grammar, so broken code is laid out too. No break depends
 * on how full a line is, so an edit moves none but those around it.
 */
export function reformat(text: string, syntax: MinifiedSyntax): Reformatted {
  const tokens = tokensOf(text, syntax);
  const broken = brokenGroups(tokens, syntax);
  const layout: Reformatted = { lines: [], depths: [], lineStarts: [0] };
  const open: { opener: string; broken: boolean; argumentStart: number }[] = [];
  let [line, lineDepth, depth, offset] = ['', 0, 0, 0];
  /** Whether the line of the text that is being read has been given a line yet. */
  let begun = false;

  function endLine(): void {
    layout.lines.push(line);
    layout.depths.push(lineDepth);
    line = '';
    begun = true;
  }
  function breakLine(): void {
    if (line.trim() !== '') endLine();
  }
  function write(token: string): void {
    for (const [index, part] of (token.includes('\n') ? token.split('\n') : [token]).entries()) {
      if (index > 0) {
        if (line !== '' || !begun) endLine();
        begun = false;
        layout.lineStarts.push(layout.lines.length);
      }
      if (line === '') lineDepth = depth;
      line += part;
    }
    offset += token.length;
  }

  tokens.forEach((token, index) => {
    const group = open.at(-1);
    const holdsLines = !group || (group.broken && group.opener !== '(');
    if (CLOSERS.has(token)) {
      write(token);
      open.push({ opener: token, broken: broken[index] === 1, argumentStart: offset });
      if (!broken[index] || token === '(') return;
      depth++;
      breakLine();
    } else if (group && token === CLOSERS.get(group.opener)) {
      open.pop();
      if (holdsLines) {
        breakLine();
        depth--;
      }
      write(token);
      const outer = open.at(-1);
      const startsStatement =
        syntax === 'css' || /^(?!(?:else|catch|finally|from)$)[\w$]/.test(tokens[index + 1] ?? '');
      if (token === '}' && startsStatement && (!outer || outer.broken)) breakLine();
    } else {
      write(token);
      if (token === ';' && holdsLines) breakLine();
      if (token !== ',' || syntax === 'css') return;
      if (holdsLines || (group.broken && offset - group.argumentStart > SHORT_ARGUMENT)) breakLine();
      if (group) group.argumentStart = offset;
    }
  });
  if (line !== '') endLine();
  return layout;
}
