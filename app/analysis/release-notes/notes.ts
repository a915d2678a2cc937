import type { NoteBlock, ReleaseNote } from '../../model/release-notes';
import { noteSpans, spansText } from './inline-text';
import { noteKind } from './kinds';
import type { MarkupLine } from './markup-lines';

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
