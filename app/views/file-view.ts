import { sha256Of } from '../archive/entry';
import { type Pair, diffOf, linesOf } from '../diff/pair';
import { wordChanges } from '../diff/words';
import type { FileView } from '../model/file-view';
import { shownLines } from './shown-lines';
import { statementsOf } from './statements';

const joined = (lines: string[]) => (lines.length > 0 ? `${lines.join('\n')}\n` : '');

export function fileViewOf(pair: Pair): FileView {
  const statements = statementsOf(pair);
  const lines = linesOf(pair);
  if (!lines) {
    return {
      kind: 'binary',
      statements,
      sha256: { old: pair.old && sha256Of(pair.old), new: pair.new && sha256Of(pair.new) },
    };
  }
  const [before, after] = [shownLines(lines.old), shownLines(lines.new)];
  const changes = diffOf(pair).changes.map((change) => ({ ...change, words: wordChanges(before, after, change) }));
  return { kind: 'text', statements, text: { old: joined(before), new: joined(after) }, changes };
}
