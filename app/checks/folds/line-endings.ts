// A file that went from LF to CRLF, or back, differs in every line. Only its real edits are left to read.
import { diffOf } from '../../core/diff/pair';
import { diffStrings, eachMatch, shiftedInto } from '../../core/diff/sequence';
import { countUpTo } from '../../languages/positions';
import { type SourceText, lineText } from '../../languages/tokens';
import type { Change } from '../../model/changes';
import { SIDES, type Side, bySide } from '../../model/report';
import { type FoldInput, label, linesOfChange } from './input';

/** A shell, make and patch take a carriage return for a part of the line. Batch files need it. */
const ENDINGS_MATTER =
  /\.(?:sh|bash|zsh|ksh|fish|awk|sed|bat|cmd|mk|am|ac|m4|patch|diff|env|pem|sig|asc)$|(?:^|\/)(?:(?:GNU)?[mM]akefile[^/]*|configure|Dockerfile|\.env[^/]*)$/i;
/** These languages keep the endings inside a string, so there a changed ending is a changed value. */
const KEEPS_ENDINGS = /\.(?:php|phtml|p[lm]|cs|ps1|sql)$/i;
const COMMENT_OR_STRING =
  /(?:\/\/|#|--).*|\/\*(?:[^*]|\*(?!\/))*|(<<<?~?[ \t]*["']?([A-Za-z_]\w*)(?:(?!\n[ \t]*\2\b)[^])*|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\]|\\[^])*'?)/g;

/** The lines whose own ending is a part of what the file does. */
function linesThatKeepEndings(path: string, { text, starts }: SourceText): Set<number> {
  const kept = new Set<number>(text.startsWith('#!') ? [0] : []);
  for (const { 1: string, index } of KEEPS_ENDINGS.test(path) ? text.matchAll(COMMENT_OR_STRING) : []) {
    const last = string ? countUpTo(starts, index + string.length) - 1 : 0;
    for (let line = countUpTo(starts, index) - 1; line < last; line++) kept.add(line);
  }
  return kept;
}

/** Folds the lines that changed only in their ending, and returns the changes that are left. */
export function foldLineEndings({ pair, sources, labels, language }: FoldInput): Change[] {
  const { changes } = diffOf(pair);
  const texts = SIDES.map((side) => sources[side].text);
  const isScript = !language && texts.some((text) => text.startsWith('#!'));
  if (!texts.some((text) => text.includes('\r\n')) || isScript || ENDINGS_MATTER.test(pair.path)) return changes;
  // With a carriage return, a shebang names another program.
  const [shebang, newShebang] = texts.map((text) => /^#![^\n]*/.exec(text)?.[0]);
  if (shebang !== newShebang) label(labels, { old: shebang ? [0] : [], new: newShebang ? [0] : [] }, { fold: null });
  const kept = bySide(sources, (source) => linesThatKeepEndings(pair.path, source));
  const comparedAs = (side: Side, line: number) => {
    const text = lineText(sources[side], line);
    return kept[side].has(line) ? `${text}\0` : text.replace(/\r\n$/, '\n');
  };

  return changes.flatMap((change) => {
    const lines = linesOfChange(change);
    const compared = bySide(lines, (own, side) => own.map((line) => comparedAs(side, line)));
    const left = diffStrings(compared.old, compared.new);
    eachMatch(left, lines.old.length, (old, now) =>
      label(labels, { old: [lines.old[old]!], new: [lines.new[now]!] }, { fold: 'formatting' }),
    );
    return left.map((inner) => shiftedInto(change, inner));
  });
}
