import type { NoteBlock, ReleaseNote } from '../../model/release-notes';
import { type MarkupLine, noteSpans, spansText } from './markup-lines';

const ADVISORY = /\b(?:CVE-\d{4}|GHSA-\w{4}|RUSTSEC-\d{4}|PYSEC-\d{4}|GO-\d{4}-\d)/i;
const SECURITY_HEADING = /^\W*security\b|vulnerabilit/i;
const SECURITY_WORDS =
  /^\W*security\W*[:\]]|\(security\)|\bsecurity (?:fix|issue|bug|release|advisor|flaw|hole|problem|patch)|\bvulnerab|\b(?:ReDoS|XSS|SSRF)\b|prototype pollution|denial.of.service|(?:path|directory).traversal|(?:SQL|command|header|code) injection|request smuggling|open redirect|remote code execution/i;
const BREAKING_HEADING =
  /(?<!non.)\bbreaking\b|incompatib|^\W*(?:removed|removals?|major changes)\b|\bremovals\b|features removed/i;
const BREAKING_WORDS =
  /^\W*breaking\b|^removed?:|[[(]breaking[\])]|(?<!non.|no |not a )\bbreaking.changes?\b|backwards?.incompatib|^\w{1,12}(?:\([^()]{0,40}\))?!:|\b(?:drop(?:ped|s)?|removed?|discontinued?) (?:\S{1,20} ){0,3}support\b|\bno longer supported\b/i;

/** What the author's own words call a note. Code in it says nothing: a module may well be named `security`. */
function noteKind(headings: readonly string[], blocks: readonly NoteBlock[]): ReleaseNote['kind'] {
  const texts = blocks.map(({ spans }) => spans.map(({ text, code }) => (code ? '…' : text)).join(''));
  const says = (pattern: RegExp, where: readonly string[]) => where.some((text) => pattern.test(text));
  if (says(ADVISORY, [...headings, ...texts]) || says(SECURITY_HEADING, headings) || says(SECURITY_WORDS, texts))
    return 'security';
  return says(BREAKING_HEADING, headings) || says(BREAKING_WORDS, texts) || says(/\bBREAKING\b/, texts)
    ? 'breaking'
    : 'other';
}

export type EntryNote = Pick<ReleaseNote, 'kind' | 'heading' | 'line' | 'blocks'>;

interface Draft {
  line: number;
  headings: string[];
  blocks: (Omit<NoteBlock, 'spans'> & { text: string })[];
}

const MAX_BLOCK_LENGTH = 2000;
const MAX_BLOCKS = 60;
const MAX_DEPTH = 4;
const MAX_HEADING_LENGTH = 200;
const BULLET = /^(?:[-*+•]|\d{1,3}[.)]|#\.)\s+/;
const DIRECTIVE = /^\.\. ([\w:-]{1,100})::\s{0,100}(.*)/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode|doctest|ipython)$/;
/** The options of a directive, and reST's labels, link targets and comments. */
const NOT_SHOWN = /^:[\w -]+:(?:\s|$)|^\.\.(?:\s|$)/;
/** `**Security**` or `Bug fixes:` on a line of its own. */
const LABEL = /^(?:\*\*[^*]{1,60}\*\*:?|[A-Z][\w /-]{1,30}:)$/;
const BELOW_ALL_HEADINGS = 99;

function draftsOf(body: MarkupLine[]): Draft[] {
  const drafts: Draft[] = [];
  let headings: { level: number; text: string }[] = [];
  /** The indentation of each item that is open. */
  let items: number[] = [];
  let open: Draft['blocks'][number] | null = null;
  let [startsNote, isItemNext] = [true, false];
  /** Lines that are indented further than this are reST's literal text. */
  let literalBeyond = Infinity;
  let codeIndent = 0;

  function start(kind: NoteBlock['kind'], text: string, line: number): void {
    if (startsNote || (kind !== 'code' && items.length === 0))
      drafts.push({ line, headings: headings.map((each) => each.text), blocks: [] });
    open = { kind, depth: Math.min(items.length, MAX_DEPTH), text };
    drafts.at(-1)!.blocks.push(open);
    startsNote = false;
  }
  function extend(kind: 'code' | 'text', more: string): boolean {
    if (!open || (open.kind === 'code') !== (kind === 'code')) return false;
    if (open.text.length <= MAX_BLOCK_LENGTH) open.text += (kind === 'code' ? '\n' : ' ') + more;
    return true;
  }
  const closeItems = (indent: number) => {
    while (items.length > 0 && items.at(-1)! >= indent) items.pop();
  };

  for (const [at, { kind, text, indent, level, line }] of body.entries()) {
    if (text !== '' && indent <= literalBeyond) literalBeyond = Infinity;
    const [directive, bullet] = [DIRECTIVE.exec(text), BULLET.exec(text)];
    const isLabel = indent === 0 && !body[at - 1]?.text && LABEL.test(text) && body[at + 1]?.kind !== 'code';
    if (kind === 'code' || (indent > literalBeyond && !NOT_SHOWN.test(text))) {
      if (extend('code', ' '.repeat(Math.max(0, indent - codeIndent)) + text)) continue;
      codeIndent = indent;
      start('code', text, line);
    } else if (kind === 'heading' || isLabel) {
      const own = kind === 'heading' ? level : BELOW_ALL_HEADINGS;
      const title = spansText(noteSpans(text.slice(0, MAX_HEADING_LENGTH)))
        .replace(/:$/, '')
        .trim();
      headings = [...headings.filter((each) => each.level < own), { level: own, text: title }];
      [items, open, startsNote] = [[], null, true];
    } else if (directive) {
      open = null;
      closeItems(indent);
      if (CODE_DIRECTIVE.test(directive[1]!)) literalBeyond = indent;
      else if (directive[1] === 'change') isItemNext = true;
      else if (/^(?:note|warning|attention|important|caution)$/.test(directive[1]!) && directive[2])
        start('paragraph', directive[2], line);
    } else if (text === '' || (!open && NOT_SHOWN.test(text)) || text.startsWith('.. _')) {
      if (literalBeyond === Infinity || !extend('code', '')) open = null;
    } else {
      const words = text.replace(/^> ?/, '').replace(/::$/, ':');
      if (bullet || isItemNext) {
        const own = isItemNext ? indent - 1 : indent;
        closeItems(own);
        start('item', words.slice(bullet?.[0].length), line);
        items.push(own);
        isItemNext = false;
      } else if (!extend('text', words)) {
        closeItems(indent);
        start('paragraph', words, line);
      }
      if (text.endsWith('::')) literalBeyond = indent + (bullet?.[0].length ?? 0);
    }
  }
  return drafts;
}

/** The notes of one release, in the author's order. */
export function entryNotes(body: MarkupLine[]): EntryNote[] {
  return draftsOf(body).flatMap(({ line, headings, blocks: drafted }) => {
    const blocks = drafted
      .slice(0, MAX_BLOCKS)
      .map(({ kind, depth, text }): NoteBlock => {
        const shown = text.length > MAX_BLOCK_LENGTH ? `${text.slice(0, MAX_BLOCK_LENGTH)}…` : text.trimEnd();
        return { kind, depth, spans: kind === 'code' ? [{ text: shown, code: true }] : noteSpans(shown) };
      })
      .filter(({ spans }) => spansText(spans).trim() !== '');
    if (blocks.length === 0) return [];
    if (drafted.length > MAX_BLOCKS) blocks.push({ kind: 'paragraph', depth: 1, spans: [{ text: '…' }] });
    return [{ kind: noteKind(headings, blocks), heading: headings.at(-1) || null, line, blocks }];
  });
}
