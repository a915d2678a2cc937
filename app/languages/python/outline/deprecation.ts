import { isBareString } from '../docstrings';
import { textOfRun } from '../spans';
import type { Statement } from '../statements';
import type { Tokens } from '../tokenize';

const NOTICE = '.. deprecated::';
const WARNS = /[\w.]*warn\(/y;
const DEPRECATES = /^@[\w.]*deprecat/i;
const OF_A_PARAMETER = /^@[\w.]*(?:param|arg|keyword|positional|option|alias|renam)/i;

/** A notice among the parameters is about one of them. */
function docstringDeprecates(tokens: Tokens, { first }: Statement): boolean {
  const written = textOfRun(tokens, first);
  if (!written.includes(NOTICE)) return false;
  const column = tokens.starts[first]! - tokens.text.lastIndexOf('\n', tokens.starts[first]) - 1;
  const before = written.slice(0, written.indexOf(NOTICE));
  return written.includes(`\n${' '.repeat(column)}${NOTICE}`) && !/^[ \t]*(?:Parameters$|:param )/m.test(before);
}

export function isDeprecated(tokens: Tokens, { body }: Statement, decorators: readonly string[]): boolean {
  if (decorators.some((decorator) => DEPRECATES.test(decorator) && !OF_A_PARAMETER.test(decorator))) return true;
  // Only a statement of the body itself counts: a warning within an `if` is about one way to call it.
  return body!.slice(0, 4).some((statement) => {
    if (isBareString(tokens, statement)) return docstringDeprecates(tokens, statement);
    WARNS.lastIndex = tokens.starts[statement.first]!;
    if (statement.body || !WARNS.test(tokens.text)) return false;
    return /DeprecationWarning|RemovedIn\w{1,40}Warning/.test(textOfRun(tokens, statement.first, statement.end));
  });
}
