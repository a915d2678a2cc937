import { clipped } from '../model/shortened';
import { visible, visibleLines, visibleNote } from '../model/wording';
import { type Phrase, type Text, oneLine, phrasesOf } from './document';

const MAX_PHRASE_LENGTH = 1000;

/** Words that a code host turns into links, mentions or emoji, escaped or not. */
const LIVE_WORD = /@|:\/\/|www\.|#\d|GH-\d|:[\w+-]+:/i;

function ticksAround(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function oneSpan(text: string): string {
  const ticks = ticksAround(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return text && `${ticks}${padding}${text}${padding}${ticks}`;
}

/** Parsers disagree on whether a bar after two backslashes ends a table cell, so such a bar stands outside the code. */
function codeSpan(text: string): string {
  return text
    .split(/(?<=\\)\|/)
    .map(oneSpan)
    .join('|');
}

function escaped(text: string): string {
  return text.replace(/\S+/g, (word) =>
    LIVE_WORD.test(word) ? codeSpan(word) : word.replace(/[\\`*_[\]<>&~#$!]/g, '\\$&'),
  );
}

/** An address without the characters that end a link or a table cell, or that Markdown would decode. */
const destination = (href: string) =>
  href.replace(/[^\w%/:?=#.~-]/gu, (sign) => Buffer.from(sign).toString('hex').toUpperCase().replace(/../g, '%$&'));

function phrase(part: Phrase): string {
  const shown = (text: string) => visible(clipped(text, MAX_PHRASE_LENGTH));
  if (typeof part === 'string') return escaped(shown(oneLine(part)));
  if ('strong' in part) return `**${escaped(shown(part.strong))}**`;
  const code = codeSpan(shown(part.code));
  return part.href === undefined ? code : `[${code}](${destination(part.href)})`;
}

/** One line of Markdown that draws as the text and as nothing else. */
export function inline(text: Text): string {
  const joined = phrasesOf(text)
    .map(phrase)
    // Two code spans that touched would run their backticks together, and so end neither.
    .reduce((line, part) => line + (line.endsWith('`') && part.startsWith('`') ? ' ' : '') + part, '');
  return joined
    .trimStart()
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

export function tableRow(cells: Text[]): string {
  return `| ${cells.map((cell) => inline(cell).replaceAll('|', '\\|')).join(' | ')} |`;
}

/** The lines of a code block, and a fence that none of them can close. Those of a note keep their length. */
export function fenced(lines: string[], isNote = false): { fence: string; lines: string[] } {
  const shown = lines.map((line) => (isNote ? visibleNote(line) : visibleLines(clipped(line, MAX_PHRASE_LENGTH))));
  return { fence: ticksAround(shown.join('\n'), 3), lines: shown };
}
