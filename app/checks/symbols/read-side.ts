import type { Entry } from '../../core/archive/entry';
import { type Pair, diffOf } from '../../core/diff/pair';
import type { Comparison } from '../../core/comparison';
import { factsOf } from '../../facts';
import { type Facts, isRead } from '../../facts/model';
import { languageOf, sourceTextOf } from '../../languages';
import { lazily } from '../../languages/lookups';
import { SIDES, type Sides } from '../../model/report';

/** One side of a changed file, with what its reading found. */
export interface ReadSide {
  entry: Entry;
  /** Most files' symbols and roles can be told without it. */
  text(): string;
  facts: Facts;
}

const NOT_READ = { old: null, new: null };

/** Both are null unless every side that exists was read with certainty. */
export async function readSidesOf(comparison: Comparison, pair: Pair): Promise<Sides<ReadSide | null>> {
  const read: Sides<ReadSide | null> = { ...NOT_READ };
  if (diffOf(pair).changes.length === 0) return NOT_READ;
  for (const side of SIDES) {
    const entry = pair[side];
    if (!entry) continue;
    const facts = languageOf(entry) && (await factsOf(comparison, entry));
    if (!facts || !isRead(facts) || facts.doubt !== null || facts.misread !== null) return NOT_READ;
    read[side] = { entry, text: lazily(() => sourceTextOf(entry)), facts };
  }
  return read;
}
