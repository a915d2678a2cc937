import { lastPartOf } from '../../languages/definitions';
import type { NoteSpan } from '../../model/release-notes';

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
