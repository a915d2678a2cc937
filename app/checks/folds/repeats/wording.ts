import type { Group } from '../../../model/folds';
import { LAYOUT, isWordToken, sameTokens } from '../../../languages/tokens';
import { ANY_NAME, COPIED, LIST, type Piece } from './pattern';
import type { EditRule } from './rule';

const MAX_CHARACTERS = 400;
const OPERATOR = /^(?:[-+*/%|&]|[-+*/|&?=!<>]?==?|=>|->|&&|\|\||\?\?)$/;

/** Joins tokens as a person would space them. */
function spaced(tokens: string[]): string {
  const text = tokens.reduce((line, token, at) => {
    const previous = tokens[at - 1] ?? ' ';
    const isApart =
      /[,:;]$/.test(previous) ||
      OPERATOR.test(previous) ||
      OPERATOR.test(token) ||
      (/[\w'"`)…]$/.test(previous) && isWordToken(token));
    return line + (isApart && !/\s$/.test(previous) && !/^\s/.test(token) ? ' ' : '') + token;
  }, '');
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS).trim()} …` : text.trim();
}

/** Writes out the rule that some edits share. A slot that holds the same in all of them is written as that. */
export function wordingOf(rules: readonly EditRule[], isCode: boolean): Pick<Group, 'rule' | 'sources'> {
  const first = rules[0]!;
  const numbers = new Map<number | string, string>();
  const nameOf = (slot: number | string) => numbers.get(slot) ?? numbers.set(slot, `$${numbers.size + 1}`).get(slot)!;
  const isConstant = first.values.map((value, at) => rules.every(({ values }) => sameTokens(values[at] ?? [], value)));
  const sources: string[] = [];
  const more = rules.some(({ items = 0 }) => items > 1) ? [',', '…'] : [];

  function write(piece: Piece, inList = false): string[] {
    if (typeof piece !== 'string') {
      const [before, slot, after] = piece;
      if (inList || !isConstant[slot - 1]) return [before + nameOf(inList ? LIST : slot) + after];
      const value = first.values[slot - 1]!;
      return before + after === '' ? value.flatMap((token) => write(token)) : [before + value[0]! + after];
    }
    if (piece.startsWith(LIST))
      return [...(JSON.parse(piece.slice(LIST.length)) as Piece[]).flatMap((item) => write(item, true)), ...more];
    if (piece.startsWith(COPIED)) {
      sources.push(`${nameOf(piece)} is what follows ${piece.slice(COPIED.length)} in the old file`);
      return [nameOf(piece)];
    }
    if (piece.startsWith(LAYOUT)) return [`\n${piece.slice(LAYOUT.length).replace('\n', '')}`];
    return [piece === ANY_NAME ? '_' : piece];
  }

  const text = (pieces: Piece[]) => {
    const tokens = pieces.flatMap((piece) => write(piece));
    return isCode ? spaced(tokens) : tokens.join('').slice(0, MAX_CHARACTERS).trim();
  };
  return { rule: { old: text(first.old), new: text(first.new) }, sources };
}
