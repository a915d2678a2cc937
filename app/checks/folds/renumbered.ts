// A bundler tells namesakes apart by a number, as in `node$1`, and one more module shifts all the numbers after it.
import { diffStrings, eachMatch } from '../../core/diff/sequence';
import { type CodeLine, keyOfTokens } from '../../languages/tokens';
import { SIDES, type Sides } from '../../model/report';
import { type Edit, type FoldInput, label, linesIn } from './input';

const NUMBERED = /^(\w+)\$[\w$]{1,3}$/;
const DECLARES = /^(?:const|let|var|function|class)$/;
/** Between one of each, a word may be a key, a method or an exported name, which other code spells too. */
const BEFORE_KEY = /^(?:[{},;*]|get|set|static|async|as|)$/;
const AFTER_KEY = /^(?:[},:;=(]|from|)$/;

const withoutNumbers = ({ tokens }: CodeLine) => keyOfTokens(tokens.map((token) => token.replace(NUMBERED, '$1$$')));

function isVariable({ tokens }: CodeLine, at: number): boolean {
  const [before = '', after = ''] = [tokens[at - 1], tokens[at + 1]];
  return !before.endsWith('.') && tokens[0] !== 'export' && !(BEFORE_KEY.test(before) && AFTER_KEY.test(after));
}

/** How often each numbered name stands in a text, in strings and comments too. */
function countsIn(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [word] of text.matchAll(/[\w$]+/g)) if (word.includes('$')) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** The old and the new name at each place where twins differ, with the place. */
const renamesIn = (twins: Sides<CodeLine>) =>
  twins.old.tokens.flatMap((from, at) => {
    const to = twins.new.tokens[at]!;
    return from === to ? [] : { from, to, at, key: `${from} ${to}` };
  });

/** A variable is renamed if the file declares it, and every mention of its old name became one of its new name. */
function provenRenames({ sources }: FoldInput, all: Sides<CodeLine>[]): Set<string> {
  const [seen, declared] = [new Map<string, number>(), new Map<string, Sides<string>>()];
  for (const twins of all)
    for (const { from, to, at, key } of renamesIn(twins)) {
      if (isVariable(twins.new, at)) seen.set(key, (seen.get(key) ?? 0) + 1);
      if (at === 1 && DECLARES.test(twins.new.tokens[0]!)) declared.set(key, { old: from, new: to });
    }
  if (declared.size === 0) return new Set();
  const counts = { old: countsIn(sources.old.text), new: countsIn(sources.new.text) };
  const isWhole = ([key, names]: [string, Sides<string>]) =>
    SIDES.every((side) => counts[side].get(names[side]) === seen.get(key));
  return new Set([...declared].filter(isWhole).map(([key]) => key));
}

/** Folds the lines in which only such variables changed, and returns what is left of the edits. */
export function foldRenumbered(input: FoldInput, edits: Edit[]): Edit[] {
  if (input.language?.id !== 'javascript') return edits;
  const hasNumbers = (lines: CodeLine[]) => lines.some(({ tokens }) => tokens.some((token) => NUMBERED.test(token)));
  const twinsIn = edits.map((edit) => {
    const found: Sides<number>[] = [];
    if (!hasNumbers(edit.old) || !hasNumbers(edit.new)) return found;
    const changes = diffStrings(edit.old.map(withoutNumbers), edit.new.map(withoutNumbers));
    eachMatch(changes, edit.old.length, (old, now) => void found.push({ old, new: now }));
    return found;
  });
  const linesAt = (edit: Edit, places: Sides<number>) => ({ old: edit.old[places.old]!, new: edit.new[places.new]! });
  const proven = provenRenames(
    input,
    edits.flatMap((edit, at) => twinsIn[at]!.map((places) => linesAt(edit, places))),
  );
  if (proven.size === 0) return edits;
  return edits.flatMap((edit, at) => {
    const rest: Edit[] = [];
    let from = { old: 0, new: 0 };
    const keepUpTo = (end: Sides<number>) => {
      if (end.old > from.old || end.new > from.new)
        rest.push({ ...edit, old: edit.old.slice(from.old, end.old), new: edit.new.slice(from.new, end.new) });
    };
    for (const places of twinsIn[at]!) {
      const twins = linesAt(edit, places);
      const renames = renamesIn(twins);
      if (renames.length === 0 || !renames.every(({ key }) => proven.has(key))) continue;
      label(input.labels, linesIn({ old: [twins.old], new: [twins.new] }), { fold: 'renumbered' });
      keepUpTo(places);
      from = { old: places.old + 1, new: places.new + 1 };
    }
    keepUpTo({ old: edit.old.length, new: edit.new.length });
    return rest;
  });
}
