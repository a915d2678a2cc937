import { lastPartOf } from '../../languages/definitions';
import type { NoteSpan } from '../../model/release-notes';

/** A line of a changelog in Markdown, reST, AsciiDoc, RDoc or plain text. Comments and underlines have none. */
export interface MarkupLine {
  /** From 1. */
  line: number;
  indent: number;
  /** Without its indentation, and for a heading without its marks. */
  text: string;
  kind: 'text' | 'heading' | 'code';
  /** For a heading; the outermost is the lowest. */
  level: number;
}

const MAX_LINE_LENGTH = 4000;
const RULE = /^([=\-~^+*#"'`_.])\1{2,}$/;
const FENCE = /^(```+|~~~+)[^`~]*$/;
const MARKED_HEADING = /^(#{1,6}|={1,6})(?:[ \t]+|(?=v?\d+\.\d))(\S.*)$/;
const LINK_TARGET = /^\[[^\]]+\]:\s+\S+(?: ".*")?$/;

function withoutClosingMarks(title: string): string {
  const space = title.lastIndexOf(' ');
  return space > 0 && /^[#=]+$/.test(title.slice(space + 1)) ? title.slice(0, space) : title;
}

export function markupLines(source: string, isMarkdown: boolean): MarkupLine[] {
  const raw = source.split(/\r\n?|\n/).map((line) => line.slice(0, MAX_LINE_LENGTH).replaceAll('\t', '    ').trimEnd());
  const lines: MarkupLine[] = [];
  /** In reST, a style of underline has the level of its first use. */
  const styles = isMarkdown ? ['=', '-'] : [];
  let fence: string | null = null;
  let inComment = false;
  for (let at = 0; at < raw.length; at++) {
    const text = raw[at]!.trimStart();
    const indent = raw[at]!.length - text.length;
    const add = (kind: MarkupLine['kind'], shown = text, level = 0) =>
      lines.push({ line: at + 1, indent, text: shown, kind, level });
    const [next = '', marked] = [raw[at + 1], indent < 4 && MARKED_HEADING.exec(text)];
    if (fence) {
      if (text.startsWith(fence) && RULE.test(text)) fence = null;
      else add('code');
    } else if (inComment || text.startsWith('<!--')) inComment = !text.includes('-->');
    else if (FENCE.test(text) && (isMarkdown || (text.startsWith('`') && text.length < 4) || !RULE.test(text)))
      fence = FENCE.exec(text)![1]!;
    else if (RULE.test(text) || LINK_TARGET.test(text)) add('text', '');
    else if (marked) add('heading', withoutClosingMarks(marked[2]!), marked[1]!.length);
    else if (
      text &&
      indent < 4 &&
      !/^[-*+] /.test(text) &&
      RULE.test(next) &&
      !FENCE.test(isMarkdown || next === '```' ? next : '')
    ) {
      const style = raw[at - 1] === next && !isMarkdown ? next.slice(0, 2) : next[0]!;
      if (!styles.includes(style)) styles.push(style);
      add('heading', text, styles.indexOf(style) + 1);
      at++;
    } else add('text');
  }
  return lines;
}

// Each alternative stops at the next character that could start it again, so no text is read twice over.
const LINK =
  /!?\[((?:[^[\]]|\[[^[\]]{0,80}\]){0,300})\](?:\((?:[^()\s]|\([^()\s]{0,80}\)){0,600}(?: "[^"]{0,200}")?\)|\[[^[\]]{0,80}\])/g;
const QUOTED = /``((?:[^`]|`(?!`)){1,600})``|(?::([\w:-]{1,30}):)?`([^`]{1,600})`(_{0,2})/g;
const TAG =
  /<\/?(?:a|b|i|p|br|em|strong|code|tt|sub|sup|small|samp|kbd|span|div|img|ul|li|details|summary|h\d)(?:\s[^<>]{0,600})?\/?>/gi;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'", '#8203': '' };
/** Sphinx's roles whose text is not code, with what they write before a number. */
const PROSE_ROLES: Record<string, string> = {
  cve: 'CVE-',
  ghsa: 'GHSA-',
  pep: 'PEP ',
  rfc: 'RFC ',
  issue: '#',
  pr: '#',
  pull: '#',
  ticket: '#',
  gh: '#',
  ref: '',
  doc: '',
  user: '',
  term: '',
};

function withoutMarks(text: string): string {
  return text
    .replace(TAG, '')
    .replace(/<(https?:[^<>\s]{1,600})>/g, '$1')
    .replace(/(?<![\\*])\*\*(?!\*)/g, '')
    .replace(/(?<=^|[\s(])([*_])(?=[^\s*_])([^*_]{1,200})\1(?=$|[\s).,:;])/g, '$2')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replace(/&(amp|lt|gt|quot|nbsp|#39|#8203);/g, (_, name: string) => ENTITIES[name]!);
}

function quotedSpan([, literal, role, text, reference]: RegExpExecArray): NoteSpan {
  if (literal) return { text: literal.trim(), code: true };
  if (!role && !reference) return { text: text!, code: true };
  const target = text!.endsWith('>') ? text!.lastIndexOf('<') : -1;
  const label = target > 0 ? text!.slice(0, target).trimEnd() : text!;
  if (!role) return { text: label };
  if (!Object.hasOwn(PROSE_ROLES, role))
    return { text: label.startsWith('~') ? lastPartOf(label.slice(1)) : label.replace(/^[.!]/, ''), code: true };
  return { text: target < 0 && (role === 'ghsa' || /^\d/.test(label)) ? PROSE_ROLES[role] + label : label };
}

/** The words of a paragraph in Markdown or reST. Images are dropped, and links lose their addresses. */
export function noteSpans(markup: string): NoteSpan[] {
  // Brackets in code are no link, but a link's label may be code.
  const isCode = new Uint8Array(markup.length);
  for (const { 0: quoted, index } of markup.matchAll(QUOTED)) isCode.fill(1, index, index + quoted.length);
  const text = markup.replace(LINK, (link, label: string, at: number) => {
    if (isCode[at]) return link;
    return link.startsWith('!') || label.startsWith('![') ? '' : label;
  });
  const spans: NoteSpan[] = [];
  const add = (span: NoteSpan) => {
    const last = spans.at(-1);
    if (last && !last.code && !span.code) last.text += span.text;
    else if (span.text !== '') spans.push(span);
  };
  let at = 0;
  for (const match of text.matchAll(QUOTED)) {
    add({ text: withoutMarks(text.slice(at, match.index)) });
    add(quotedSpan(match));
    at = match.index + match[0].length;
  }
  add({ text: withoutMarks(text.slice(at)) });
  return spans;
}

export const spansText = (spans: readonly NoteSpan[]) => spans.map(({ text }) => text).join('');
