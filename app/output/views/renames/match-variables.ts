import { diffStrings, eachMatch } from '../../../core/diff/sequence';
import { type Sides, bySide } from '../../../model/report';
import type { Spelling } from '../rendering';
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

/** The declarations in some lines, each with the blanked text that follows it up to the next. */
function declarationsIn(lines: NamedLine[]): { variable: number; name: string; sequel: string }[] {
  return lines.flatMap((line) => {
    const starts = line.names.flatMap(({ declares }, index) => (declares ? [index] : []));
    return starts.map((first, index) => {
      const names = line.names.slice(first, starts[index + 1]);
      const { variable, start, end } = names[0]!;
      const sequel = spell({ ...line, names }, () => '', start, line.names[starts[index + 1]!]?.start);
      return { variable, name: line.text.slice(start, end), sequel };
    });
  });
}

/** Lines that are the same apart from their names vote for pairs of variables, and so do declarations in the others. */
function votesOf(lines: Sides<NamedLine[]>) {
  const votes = new Map<string, Sides<number> & { weight: number }>();
  const vote = (old: number, partner: number, weight: number) => {
    const key = `${old} ${partner}`;
    if (!votes.has(key)) votes.set(key, { old, new: partner, weight: 0 });
    votes.get(key)!.weight += weight;
  };
  const blanked = bySide(lines, (side) => side.map((line) => spell(line, () => '')));
  const changes = diffStrings(blanked.old, blanked.new);
  eachMatch(changes, lines.old.length, (old, now) =>
    lines.old[old]!.names.forEach(({ variable, declares }, index) => {
      const partner = lines.new[now]!.names[index]!;
      vote(variable, partner.variable, declares && partner.declares ? DECLARATION_VOTES : 1);
    }),
  );
  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    const declared = bySide(
      { old: lines.old.slice(oldStart, oldEnd), new: lines.new.slice(newStart, newEnd) },
      declarationsIn,
    );
    const sequels = bySide(declared, (side) => side.map(({ sequel }) => sequel));
    eachMatch(diffStrings(sequels.old, sequels.new), declared.old.length, (old, now) =>
      vote(declared.old[old]!.variable, declared.new[now]!.variable, DECLARATION_VOTES),
    );
  }
  // A single use may have been pointed at another variable, so the declarations must share their name or their text.
  const declarations = bySide(lines, (side) => new Map(declarationsIn(side).map((each) => [each.variable, each])));
  const areAlike = (pair: Sides<number>) => {
    const [before, after] = [declarations.old.get(pair.old), declarations.new.get(pair.new)];
    return before?.name === after?.name || before?.sequel === after?.sequel;
  };
  return [...votes.values()]
    .filter((pair) => pair.weight > 1 || areAlike(pair))
    .toSorted((a, b) => b.weight - a.weight);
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
