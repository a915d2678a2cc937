import { hintsAt } from '../calls/table';
import { COMMENT, type Kinds, keepComments } from '../kinds';
import { NO_PARSE, type Reading } from '../language';
import { type LineOf, lineEndAt } from '../positions';
import { PYTHON_CAPABILITIES } from './capabilities';
import { linksOfModule } from './clients/links';
import { markDocstrings } from './docstrings';
import { outlineOfModule } from './outline';
import type { Namespace } from './outline/model';
import { sketchOfStatements } from './sketch';
import { statementsOf } from './statements';
import { structureOf } from './structure';
import { tokenize } from './tokenize';

/** PEP 723: a script's dependencies, in a block of comments. */
function keepScriptBlocks(text: string, kinds: Kinds): void {
  for (let at = text.indexOf('# /// '); at >= 0; at = text.indexOf('# /// ', at + 1)) {
    const start = at;
    if (kinds[at] !== COMMENT) continue;
    do at = lineEndAt(text, at) + 1;
    while (text[at] === '#');
    keepComments(kinds, start, at);
  }
}

export function readPython(text: string, lineOf: LineOf, isStub: boolean, withLinks = false): Reading<Namespace> {
  const tokens = tokenize(text);
  const statements = statementsOf(tokens);
  keepScriptBlocks(text, tokens.kinds);
  const code = markDocstrings(tokens, statements);
  return {
    kinds: tokens.kinds,
    doubt: tokens.faulty ? NO_PARSE : null,
    ...structureOf(tokens, statements),
    sketches: !isStub && hintsAt(code, PYTHON_CAPABILITIES) ? [sketchOfStatements(tokens, statements)] : [],
    outline: outlineOfModule(tokens, statements, lineOf, isStub),
    links: withLinks && !tokens.faulty ? linksOfModule(tokens, statements) : undefined,
  };
}
