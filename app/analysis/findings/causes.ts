// One cause gives one finding, with all of its places.
import { type Finding, LEVELS, type Level, type Place, isAtLeast } from '../../model/insights';
import { groupedBy } from '../../model/multimap';
import { ADVICE, type RuleId } from './advice';

/** What a rule has seen in one place. */
export interface Sighting {
  rule: RuleId;
  level: Level;
  message: string;
  place: Place;
}

const CONCEALED: RuleId[] = ['decoded-execution', 'downloaded-execution', 'concealed-call', 'sends-secrets'];
const CALLS: RuleId[] = [...CONCEALED, 'spawns-process', 'evaluates-code', 'uses-network', 'persistent-write'];

/** In a file that has one of the listed findings, the rule on the left only tells the same story again. */
const TOLD_BY: Partial<Record<RuleId, RuleId[]>> = {
  'install-code': [...CALLS, 'obfuscated-code', 'off-screen-code', 'hidden-characters'],
  'huge-line': ['decoded-execution', 'obfuscated-code'],
  'new-host': CALLS,
  'credential-path': ['sends-secrets', 'persistent-write'],
  'unused-dependency': ['remote-dependency'],
  'uses-network': ['downloaded-execution'],
};

export function findingOf({ rule, level, message, place }: Sighting, places = [place]): Finding {
  return { rule, level, ...place, message, advice: ADVICE[rule], places };
}

/** The highest first, and within a level in the order of the advice. */
export function findingsFrom(sightings: Sighting[]): Finding[] {
  const rules = Object.keys(ADVICE);
  const sorted = sightings.toSorted(
    (a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || rules.indexOf(a.rule) - rules.indexOf(b.rule),
  );
  const first = new Map(sorted.toReversed().map((each) => [`${each.rule} ${each.place.path}`, each]));
  function causeOf(sighting: Sighting): Sighting {
    const { rule, level, place } = sighting;
    const tellers = TOLD_BY[rule]?.flatMap((other) => first.get(`${other} ${place.path}`) ?? []);
    // A host or a dependency on another line is another matter.
    const tells = (other: Sighting) =>
      isAtLeast(other.level, level) &&
      (!/^(?:new-host|unused-dependency)$/.test(rule) || place.line === other.place.line);
    const teller = tellers?.find(tells);
    return teller ? causeOf(teller) : sighting;
  }
  const causes = sorted.map((sighting) => ({ sighting, cause: causeOf(sighting) }));
  const ordered = causes.toSorted((a, b) => Number(a.sighting !== a.cause) - Number(b.sighting !== b.cause));
  const groups = groupedBy(ordered, ({ cause }) => `${cause.rule} ${cause.level} ${cause.message}`);
  return [...groups.values()].map((group) => {
    const places = new Map(group.map(({ sighting: { place } }) => [`${place.line} ${place.path}`, place]));
    return findingOf(group[0]!.cause, [...places.values()]);
  });
}
