// Turns the touches into uses: one for each symbol on each line, with the worst that any tool would say of it.
import { type Entry, bytesOf } from '../../core/archive/entry';
import type { Comparison } from '../../core/comparison';
import { breathe } from '../../core/pacing';
import { languageOf, sourceTextOf } from '../../languages';
import { lastPartOf } from '../../languages/definitions';
import { lazily } from '../../languages/lookups';
import type { Declaration, Surfaces } from '../../languages/surface';
import type { ApiChange, Place } from '../../model/insights';
import { MAX_READ_BYTES } from '../../model/limits';
import { groupedBy } from '../../model/multimap';
import { onceEach } from '../../model/once';
import { type Use, rankOfEffect } from '../../model/project';
import type { Side, Sides } from '../../model/report';
import { Judge, type Judged, subclassAround } from './judge';
import { type Ruling, mayBreak, overrideRuling, softened, worstOf } from './ruling';
import type { Touch } from './touches';

export interface Suspicion {
  symbol?: string;
  ruling: Ruling;
  declared: Place | null;
}

/** Lists, strings, mappings and promises have these too. */
const ON_COMMON_VALUES =
  /^(?:length|then|catch|map|filter|forEach|push|get|set|has|keys|values|items|append|update|name|default|toString|__\w+__)$/;

const isReadable = (entry: Entry | null): entry is Entry =>
  entry !== null && entry.size <= MAX_READ_BYTES && languageOf(entry) !== null;

/** Where no declaration tells what a member is, its name alone can still raise a doubt. */
export class Suspicions {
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
        isReadable(entry) ? [new Set(sourceTextOf(entry).match(/[\w$]+/g))] : [],
      );
    const words = new Set(wordsOn('old').flatMap((some) => [...some]));
    for (const some of wordsOn('new')) for (const word of some) words.delete(word);
    return words;
  });

  private readonly isSpeltUnchanged = onceEach((name: string) =>
    this.comparison.unchanged.some(({ new: entry }) => isReadable(entry) && bytesOf(entry).includes(name)),
  );

  /** For a member of something whose type is not known. */
  ofMember(name: string): Suspicion | undefined {
    // Declarations alone cannot break a value that has no type.
    if (this.comparison.new.identity.name?.startsWith('@types/')) return undefined;
    const [row] = ON_COMMON_VALUES.test(name) ? [] : (this.lostByName().get(name) ?? []);
    return row && { symbol: row.symbol, declared: row, ruling: mayBreak(`${row.symbol} is gone, and this may be it`) };
  }

  /** For a name that the package makes at run time. */
  ofExport(name: string): Suspicion | undefined {
    if (!this.droppedWords().has(name) || this.isSpeltUnchanged(name)) return undefined;
    return { declared: null, ruling: mayBreak(`the new version's code no longer spells ${name}`) };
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

export interface JudgedUse extends Use {
  touch: Touch;
  /** Where the code that it runs is defined. */
  code: Place | null;
}

function placeOf({ old, new: now }: Partial<Sides<Declaration>>): Place | null {
  // A module has no line of its own, so what it was before says more.
  const declared = now?.kind === 'module' && old && old.kind !== 'module' ? old : (now ?? old);
  return declared ? { side: declared === now ? 'new' : 'old', path: declared.path, line: declared.line } : null;
}

function wayOf(touch: Touch): Touch[] {
  const way = [touch];
  for (let at = touch.from; at; at = at.from) way.push(at);
  return way.toReversed();
}

const isFound = (judged: Judged | undefined) => Boolean(judged?.named.old ?? judged?.named.new);

/** The compiler drops a name that is only used in types, so Node never looks for it. */
const namesType = ({ access, next }: Touch): boolean =>
  access.kind === 'instance' ||
  (access.kind === 'value' && access.inType === true) ||
  (access.kind === 'subclass' && access.implements === true) ||
  (access.kind === 'member' && next.length > 0 && next.every(namesType));

/** Node decides for JavaScript, and the declarations only hint. For TypeScript, either can refuse. */
function agreed(touch: Touch, found: Judged, typed: Judged | undefined): Ruling | undefined {
  const [root] = wayOf(touch);
  const isTypeOnly = (root!.access.kind === 'import' && root!.access.loader === 'types') || namesType(touch);
  // Where the code leaves in doubt whether a name is still there, its declaration settles that.
  const isVouchedFor = typed?.named.new !== undefined && !/^(?:interface|type)$/.test(typed.named.new.kind);
  const run = found.loss?.effect === 'may-break' && isVouchedFor ? { ...found, ruling: undefined } : found;
  if (/\.[cm]?tsx?$/.test(touch.path) && typed) {
    if (isTypeOnly) return typed.ruling;
    if (run.ruling?.byLoader) return run.ruling;
    // A name that is only a type now is no loss to the compiler.
    return worstOf([typed.ruling, run.loss && typed.named.new ? softened(run.ruling) : run.ruling]);
  }
  const isLossAlone = typed?.ruling !== undefined && (typed.loss ?? typed.named.new === undefined) && !run.named.new;
  return worstOf([run.ruling, isLossAlone ? typed.ruling : softened(typed?.ruling)]);
}

export interface Judging {
  surfaces: Surfaces;
  separator: string;
  /** JavaScript has a second judge, the type checker. */
  hasTypes: boolean;
  /** Calls are not read, so which parameters matter is not known. */
  byNamesAlone: boolean;
  suspicions: Suspicions;
}

class UseFinder {
  private readonly run: Judge;
  private readonly types: Judge | undefined;
  readonly uses = new Map<string, JudgedUse>();

  constructor(private readonly judging: Judging) {
    const { surfaces, separator, hasTypes, byNamesAlone } = judging;
    this.run = new Judge(surfaces, separator, byNamesAlone);
    this.types = hasTypes ? new Judge(surfaces, separator, false, 'types') : undefined;
  }

  private add(
    touch: Touch,
    symbol: string,
    ruling: Ruling | undefined,
    declared: Place | null,
    code: Place | null,
    line = touch.access.line,
  ): void {
    const way = wayOf(touch);
    const isGuarded = way.some(({ access }) => access.guarded);
    const { effect = 'none', detail = null } =
      (isGuarded ? softened(ruling, 'your code seems ready for that') : ruling) ?? {};
    const key = JSON.stringify([touch.path, line, symbol]);
    const known = this.uses.get(key);
    if (known && rankOfEffect(known.effect) <= rankOfEffect(effect)) return;
    const place = declared && { side: declared.side, path: declared.path, line: declared.line };
    const use: JudgedUse = { symbol, path: touch.path, line, effect, detail, declared: place, code, touch };
    // The loader stops at the import, so the lines that use what it gives are not refused themselves.
    const isImport = way[0]!.path === touch.path && way[0]!.access.line === line;
    this.uses.set(key, ruling?.byLoader && isImport ? { ...use, byLoader: true } : use);
  }

  private async addOverrides(touch: Touch, own: Map<string, number>): Promise<void> {
    const { holds, symbol } =
      [this.types?.of(touch), this.run.of(touch)].find((each) => each?.holds.old && each.holds.new) ?? {};
    for (const [name, line] of holds ? own : []) {
      const found = await overrideRuling(holds as Sides<Declaration>, name);
      if (found) this.add(touch, `${symbol}.${name}`, found.ruling, placeOf(found.declared), null, line);
    }
  }

  /** For a member that neither version declares. */
  private addUndeclared(touch: Touch, name: string, symbol: string): void {
    const { suspicions } = this.judging;
    const way = wayOf(touch);
    if (
      subclassAround(touch.from!)?.own.has(name) ||
      way.some(({ access }) => access.kind === 'member' && access.guessed)
    )
      return;
    const isExport = way.every(({ access }) => access.kind === 'import' || access.kind === 'member');
    const holders = [this.run, this.types].map((judge) => judge?.of(touch.from!));
    const holder = holders.flatMap((each) => each?.holds.old ?? each?.holds.new ?? []);
    if (!isExport) {
      const suspicion =
        holders[0]!.isInferred || holder.some(({ kind }) => kind === 'class' || kind === 'interface')
          ? undefined
          : suspicions.ofMember(name);
      if (suspicion) this.add(touch, suspicion.symbol!, suspicion.ruling, suspicion.declared, null);
    } else if (holder.length > 0) {
      const { old: before, new: after } = this.run.of(touch.from!).holds;
      const hasLeft = before && before.kind !== 'unknown' && after?.kind === 'unknown';
      const doubt = hasLeft ? mayBreak(`Tare cannot see whether the new version still has ${symbol}`) : undefined;
      this.add(touch, symbol, suspicions.ofExport(name)?.ruling ?? doubt, null, null);
    }
  }

  async visit(touch: Touch): Promise<void> {
    await this.run.judge(touch);
    await this.types?.judge(touch);
    const { access, next, from } = touch;
    const [run, typed] = [this.run.of(touch), this.types?.of(touch)];
    if (access.kind === 'subclass') await this.addOverrides(touch, access.own);
    const told = isFound(typed) && (!isFound(run) || typed!.ruling) ? typed! : run;
    if (!isFound(told)) {
      if (access.kind === 'member') this.addUndeclared(touch, access.name, run.symbol);
      return;
    }
    if (access.kind === 'value' && !/^(?:import|member)$/.test(from!.access.kind)) return;
    const suspicion =
      this.judging.byNamesAlone && access.kind === 'value'
        ? this.judging.suspicions.ofOverloads(told.symbol)
        : undefined;
    const ruling = worstOf([agreed(touch, run, typed), suspicion?.ruling]);
    // A step on the way to a use is none itself, unless the trouble starts there.
    const isOnTheWay = (access.kind === 'import' || access.kind === 'member') && next.length > 0;
    const goesOnHere = next.some((each) => each.path === touch.path && each.access.line === access.line);
    if (isOnTheWay && (!ruling || (goesOnHere && (run.loss ?? typed?.loss)))) return;
    this.add(touch, told.symbol, ruling, suspicion?.declared ?? placeOf(told.named), placeOf(run.named));
  }
}

export async function usesAmong(touches: readonly Touch[], judging: Judging): Promise<JudgedUse[]> {
  const finder = new UseFinder(judging);
  for (const touch of touches) {
    await breathe();
    await finder.visit(touch);
  }
  return [...finder.uses.values()];
}
