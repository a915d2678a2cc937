import { isUtf8 } from 'node:buffer';
import { type Lines, lacksFinalNewline } from '../../core/diff/lines';
import { type Pair, diffOf, linesOf } from '../../core/diff/pair';
import type { EntryKind, Sides } from '../../model/report';

const KINDS: Record<EntryKind, string> = {
  file: 'a regular file',
  symlink: 'a symbolic link',
  hardlink: 'a hard link',
};

function entryStatements({ old: before, new: after, sameBytes, status }: Pair): string[] {
  const entry = (after ?? before)!;
  const statements: string[] = [];
  if (before && after && before.kind !== after.kind)
    statements.push(`It was ${KINDS[before.kind]} and is now ${KINDS[after.kind]}.`);
  else if (entry.kind === 'symlink') statements.push('It is a symbolic link. The text is where it points.');
  else if (entry.kind === 'hardlink')
    statements.push('It is a hard link. The content is that of the file it links to.');

  if ((before?.executable ?? false) !== (after?.executable ?? false) && after) {
    statements.push(after.executable ? `It is ${before ? 'now ' : ''}executable.` : 'It is no longer executable.');
  }
  if (sameBytes)
    statements.push(
      status === 'renamed'
        ? 'It moved. Its content is the same, byte for byte.'
        : 'Its content is the same, byte for byte.',
    );
  if (entry.size === 0) statements.push('It is empty.');
  return statements;
}

function lineEndings({ bytes, starts, count }: Lines): { crlf: number; lf: number; loneCr: boolean } {
  let crlf = 0;
  for (let line = 1; line <= count; line++)
    if (bytes[starts[line]! - 1] === 0x0a && bytes[starts[line]! - 2] === 0x0d) crlf++;
  let returns = 0;
  for (let at = bytes.indexOf(0x0d); at >= 0 && returns <= crlf; at = bytes.indexOf(0x0d, at + 1)) returns++;
  return { crlf, lf: count - crlf - (bytes.at(-1) === 0x0a || count === 0 ? 0 : 1), loneCr: returns > crlf };
}

function styleOf({ crlf, lf }: { crlf: number; lf: number }): string | null {
  if (crlf > 0) return lf > 0 ? 'a mix of CRLF and LF' : 'CRLF';
  return lf > 0 ? 'LF' : null;
}

function textStatements(lines: Sides<Lines>): string[] {
  const statements: string[] = [];
  const endings = { old: lineEndings(lines.old), new: lineEndings(lines.new) };
  const [from, to] = [styleOf(endings.old), styleOf(endings.new)];
  if (from && to && from !== to) statements.push(`Line endings changed from ${from} to ${to}.`);
  else if (from && to?.includes('mix'))
    statements.push(`Both sides have ${to}: a marked line may differ only in its ending.`);
  if (endings.old.loneCr || endings.new.loneCr) {
    statements.push('A carriage return without a line feed is drawn as ␍. Some languages end a line there.');
  }

  const hasBom = ({ bytes }: Lines) => bytes.toString('hex', 0, 3) === 'efbbbf';
  if (hasBom(lines.old) !== hasBom(lines.new) && lines.new.count > 0) {
    statements.push(`A byte-order mark was ${hasBom(lines.new) ? 'added' : 'removed'}.`);
  }
  if (lacksFinalNewline(lines.old) !== lacksFinalNewline(lines.new) && lines.old.count > 0 && lines.new.count > 0) {
    statements.push(`The newline at the end of the file was ${lacksFinalNewline(lines.new) ? 'removed' : 'added'}.`);
  }
  if (!isUtf8(lines.old.bytes) || !isUtf8(lines.new.bytes)) {
    statements.push(
      'Bytes that are not UTF-8 are drawn as \ufffd, so two marked lines may look alike and still differ.',
    );
  }
  return statements;
}

/** Plain sentences for what a drawing of a pair's lines would not show. */
export function fileStatementsOf(pair: Pair): string[] {
  const lines = linesOf(pair);
  const { degraded } = diffOf(pair);
  return [...entryStatements(pair), ...(lines ? textStatements(lines) : []), ...(degraded ? [degraded] : [])];
}
