import { isBareString } from '../docstrings';
import { textOfRun } from '../spans';
import type { Statement } from '../statements';
import { DOT, OPEN, type Tokens } from '../tokenize';

const NOTICE = '.. deprecated::';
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

function deprecates(tokens: Tokens, statement: Statement): boolean {
  if (isBareString(tokens, statement)) return docstringDeprecates(tokens, statement);
  const { first, end, body } = statement;
  if (body || (tokens.types[first + 1] !== DOT && tokens.types[first + 1] !== OPEN)) return false;
  const written = textOfRun(tokens, first, end);
  return /^[\w.]*warn\(/.test(written) && /DeprecationWarning|RemovedIn\w{1,40}Warning/.test(written);
}

export function isDeprecated(tokens: Tokens, { body }: Statement, decorators: readonly string[]): boolean {
  if (decorators.some((decorator) => DEPRECATES.test(decorator) && !OF_A_PARAMETER.test(decorator))) return true;
  // Only a statement of the body itself counts: a warning within an `if` is about one way to call it.
  for (let at = 0; at < 4 && at < body!.length; at++) if (deprecates(tokens, body![at]!)) return true;
  return false;
}
