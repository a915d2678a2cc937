import { diffStrings } from '../../diff/sequence';
import type { Sides } from '../../model/report';
import { type Spelling, bySide } from '../rendering';
import type { Reformatted } from '../reformat';
import type { LocalName } from './local-names';

/** A reformatted line, with its local names by column. */
export interface NamedLine {
  text: string;
  names: LocalName[];
}

/** No shown line holds a carriage return, so no text can pass for a variable. */
const MARK = '\r';
/** A declaration outvotes a use, so that a use that now means another variable is the line that gets marked. */
const DECLARATION_VOTES = 2.5;

export function namedLines({ lines, lineStarts }: Reformatted, names: LocalName[]): NamedLine[] {
  let [offset, next, ownLine] = [0, 0, 1];
  return lines.map((text, line) => {
    for (; lineStarts[ownLine] === line; ownLine++) offset++;
    const own: LocalName[] = [];
    for (; next < names.length && names[next]!.start < offset + text.length; next++)
      own.push({ ...names[next]!, start: names[next]!.start - offset, end: names[next]!.end - offset });
    offset += text.length;
    return { text, names: own };
  });
}

function spell({ text, names }: NamedLine, label: (variable: number) => string, from = 0, to = text.length): string {
  let [spelled, at] = ['', from];
  for (const { start, end, variable, before, after } of names) {
    if (start < from || end > to) continue;
    spelled += text.slice(at, start) + before + MARK + label(variable) + MARK + after;
    at = end;
  }
  return spelled + text.slice(at, to);
}

/** Lines that are the same apart from their names vote for pairs of variables. */
function votesOf(lines: Sides<NamedLine[]>) {
  const blanked = bySide(lines, (side) => side.map((line) => spell(line, () => '')));
  const end = { oldStart: lines.old.length, oldEnd: 0, newEnd: 0 };
  const votes = new Map<string, Sides<number> & { weight: number }>();
  let [oldLine, newLine] = [0, 0];
  for (const change of [...diffStrings(blanked.old, blanked.new), end]) {
    for (; oldLine < change.oldStart; oldLine++, newLine++) {
      lines.old[oldLine]!.names.forEach(({ variable, declares }, index) => {
        const { variable: partner, declares: partnerDeclares } = lines.new[newLine]!.names[index]!;
        const key = `${variable} ${partner}`;
        if (!votes.has(key)) votes.set(key, { old: variable, new: partner, weight: 0 });
        votes.get(key)!.weight += declares && partnerDeclares ? DECLARATION_VOTES : 1;
      });
    }
    [oldLine, newLine] = [change.oldEnd, change.newEnd];
  }
  return [...votes.values()].toSorted((a, b) => b.weight - a.weight);
}

/**
 * Pairs old variables with new ones, one to one for the whole file. Two lines are then spelled alike only if each name
 * in one stands for the partner of the name in the other. A poor pairing shows more lines, and never hides one.
 */
export function matchVariables(lines: Sides<NamedLine[]>): Sides<Spelling> {
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const vote of votesOf(lines)) {
    if (partners.has(vote.old) || taken.has(vote.new)) continue;
    partners.set(vote.old, vote.new);
    taken.add(vote.new);
  }
  return {
    old: (line, from, to) => spell(lines.old[line]!, (old) => String(partners.get(old) ?? `-${old}`), from, to),
    new: (line, from, to) => spell(lines.new[line]!, String, from, to),
  };
}
