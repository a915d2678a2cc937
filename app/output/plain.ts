// A document as lines of text, with or without a terminal's colours. The only control codes in it are those written here.
import { plural, visible, visibleLines } from '../model/wording';
import { type Block, type DiffLine, type Document, type Section, type Text, oneLine, phrasesOf } from './document';

const CODES = { strong: [1, 22], faint: [2, 22], word: [7, 27], '-': [31, 39], '+': [32, 39], '@': [36, 39] };
type Paint = (style: keyof typeof CODES, text: string) => string;

const inColour: Paint = (style, text) => `\x1b[${CODES[style][0]}m${text}\x1b[${CODES[style][1]}m`;
const unpainted: Paint = (_, text) => text;

function textOf(text: Text, paint: Paint): string {
  const parts = phrasesOf(text).map((part) =>
    typeof part === 'string'
      ? visible(oneLine(part))
      : 'code' in part
        ? visible(part.code)
        : paint('strong', visible(part.strong)),
  );
  return parts.join('');
}

function diffLine({ sign, text, words = [] }: DiffLine, paint: Paint): string {
  const shown = (from: number, to?: number) => text.slice(from, to).replace(/[^\t]+/g, visible);
  if (sign === '@') return paint(sign, shown(0));
  const marked = words.map(
    ([from, to], at) => shown(words[at - 1]?.[1] ?? 0, from) + (from < to ? paint('word', shown(from, to)) : ''),
  );
  const line = sign + marked.join('') + shown(words.at(-1)?.[1] ?? 0);
  return sign === ' ' ? line : paint(sign, line);
}

export function blockLines(block: Block, paint = unpainted): string[] {
  switch (block.kind) {
    case 'heading':
      return ['', paint('strong', textOf(block.text, unpainted))];
    case 'sentence':
      return [textOf(block.text, paint)];
    case 'list':
      return block.items.map((item) => `• ${textOf(item, paint)}`);
    case 'table': {
      // A cell may be a whole sentence, so columns are told apart by a bar and not by their width.
      const row = (cells: string[]) => cells.slice(0, cells.findLastIndex(Boolean) + 1).join(paint('faint', ' | '));
      const rows = block.rows.map((cells) => row(cells.map((cell) => textOf(cell, paint))));
      return [paint('faint', block.columns.join(' | ')), ...rows];
    }
    case 'code':
    case 'quote':
      return block.text.split('\n').map((line) => `    ${visibleLines(line)}`);
    case 'diff':
      return block.lines.map((line) => diffLine(line, paint));
  }
}

/** Of a section that is longer than twice this, only so many lines stand between the reader and the code. */
const LEADING_LINES = 10;

/** The `answer` is followed by the `code`, and then by the rest of each section of the answer that was long. */
export function plainOf({ title, lead }: Document, answer: Section[], code: Section[], hasColour = false): string {
  const paint = hasColour ? inColour : unpainted;
  const linesOf = ({ blocks }: Section) => [...blocks].flatMap((block) => blockLines(block, paint));
  const titled = (name: string, lines: string[]) => ['', paint('strong', `# ${visible(name)}`), ...lines];
  const rests: string[][] = [];
  const leading = answer.flatMap((section) => {
    const lines = linesOf(section);
    if (code.length === 0 || lines.length <= 2 * LEADING_LINES) return titled(section.title, lines);
    const rest = lines.splice(LEADING_LINES);
    rests.push(titled(`${section.title}, continued`, rest));
    return titled(section.title, [...lines, paint('faint', `… ${plural(rest.length, 'more line')} after the code`)]);
  });
  const lines = [
    paint('strong', visible(title)),
    textOf(lead, paint),
    ...leading,
    ...code.flatMap((section) => titled(section.title, linesOf(section))),
    ...rests.flat(),
  ];
  return `${lines.join('\n')}\n`;
}
