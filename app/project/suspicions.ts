// Where no declaration tells what a member is, its name alone can still raise a doubt.
import { languageOf, sourceTextOf } from '../languages';
import { bytesOf } from '../archive/entry';
import type { Comparison } from '../engine/comparison';
import { lastPartOf } from '../languages/definitions';
import { lazily } from '../languages/lookups';
import type { ApiChange, Place } from '../model/insights';
import { groupedBy } from '../model/multimap';
import { MAX_READ_BYTES } from '../model/limits';
import type { Side } from '../model/report';
import { type Ruling, mayBreak } from './ruling';

export interface Suspicion {
  symbol?: string;
  ruling: Ruling;
  declared: Place | null;
}

/** Lists, strings, mappings and promises have these too. */
const ON_COMMON_VALUES =
  /^(?:length|then|catch|map|filter|forEach|push|get|set|has|keys|values|items|append|update|name|default|toString|__\w+__)$/;

export class Suspicions {
  private readonly spelt = new Map<string, boolean>();

  constructor(
    private readonly comparison: Comparison,
    private readonly api: readonly ApiChange[],
  ) {}

  private readonly lostByName = lazily(() =>
    groupedBy(
      this.api.filter(({ grade, side, symbol }) => grade !== 'none' && side === 'old' && symbol.split('.').length > 2),
      ({ symbol }) => lastPartOf(symbol),
    ),
  );

  private readonly overloads = lazily(() =>
    groupedBy(
      this.api.filter(({ grade }) => grade !== 'none'),
      ({ symbol }) => symbol.split('(')[0]!,
    ),
  );

  /** The words that the old side of the changed files spells, and the new side does not. */
  private readonly droppedWords = lazily(() => {
    const wordsOn = (side: Side) =>
      this.comparison.pairs.flatMap(({ [side]: entry }) =>
        entry && entry.size <= MAX_READ_BYTES && languageOf(entry)
          ? [new Set(sourceTextOf(entry).match(/[\w$]+/g))]
          : [],
      );
    const words = new Set(wordsOn('old').flatMap((some) => [...some]));
    for (const some of wordsOn('new')) for (const word of some) words.delete(word);
    return words;
  });

  /** For a member of something whose type is not known. */
  ofMember(name: string): Suspicion | undefined {
    const [row] = ON_COMMON_VALUES.test(name) ? [] : (this.lostByName().get(name) ?? []);
    return row && { symbol: row.symbol, declared: row, ruling: mayBreak(`${row.symbol} is gone, and this may be it`) };
  }

  /** For a name that the package makes at run time. */
  ofExport(name: string): Suspicion | undefined {
    if (!this.droppedWords().has(name)) return undefined;
    if (!this.spelt.has(name))
      this.spelt.set(
        name,
        this.comparison.unchanged.some(
          ({ new: entry }) => entry!.size <= MAX_READ_BYTES && languageOf(entry!) && bytesOf(entry!).includes(name),
        ),
      );
    return this.spelt.get(name)
      ? undefined
      : { declared: null, ruling: mayBreak(`the new version's code no longer spells ${name}`) };
  }

  /** Java names a method without saying which of its overloads is meant. */
  ofOverloads(symbol: string): Suspicion | undefined {
    const row = this.overloads()
      .get(symbol)
      ?.find((each) => each.symbol !== symbol);
    return (
      row && {
        declared: row,
        ruling: mayBreak(
          `${row.symbol.slice(symbol.length - symbol.split(/[.:]/).at(-1)!.length)}: ${row.detail ?? row.change}`,
        ),
      }
    );
  }
}
