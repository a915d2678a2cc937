// Looks each touch up in both versions, as one tool would: Node, the type checker, or the language's own.
import { differencesOf } from '../api/compare';
import { renamesBetween, withRenames } from '../api/type-parameters';
import type { Difference } from '../api/signatures';
import { type Declaration, type Loader, type Scope, type Surfaces, doubtAboutLoss } from '../../languages/surface';
import type { Access, Invocation } from '../../languages/usage';
import { type Side, type Sides } from '../../model/report';
import type { Touch } from './touches';
import {
  type Ruling,
  breaks,
  callRuling,
  keysRuling,
  mayBreak,
  membersOf,
  rulingOf,
  signatureFor,
  softened,
  subclassRuling,
  worstOf,
} from './ruling';

type Declared = Partial<Sides<Declaration>>;

export interface Judged {
  symbol: string;
  /** What the place in the project names. */
  named: Declared;
  ruling?: Ruling | undefined;
  /** What its members and calls are looked up in, and the symbol that they get. */
  holds: Declared;
  holder: string;
  isInstance?: boolean;
  /** What it holds was read from the body of a function that has no types. */
  isInferred?: boolean;
  /** The ruling of all that is taken of it, since it is gone. */
  loss?: Ruling | undefined;
}

async function bySide<Value>(compute: (side: Side) => Value | Promise<Value>): Promise<Sides<Value>> {
  return { old: await compute('old'), new: await compute('new') };
}

const both = ({ old, new: now }: Declared): Sides<Declaration> | undefined => old && now && { old, new: now };
const isKnown = (declared: Declaration | undefined) => declared !== undefined && declared.kind !== 'unknown';

const CONSTRUCTORS = ['constructor', 'new()', '__init__'];
const CALL_OPERATORS = ['()', '__call__'];

/** What holds the signatures of a call. */
async function calleeOf(
  declared: Declaration | undefined,
  isInstance: boolean,
  call: Invocation,
): Promise<Declaration | undefined> {
  if (!declared || (declared.signatures.length > 0 && !isInstance && declared.kind !== 'class')) return declared;
  const constructs = call.constructs || (declared.kind === 'class' && !isInstance);
  const scope = await membersOf(declared);
  for (const name of constructs ? CONSTRUCTORS : CALL_OPERATORS) {
    const found = await (await scope?.find(name))?.resolve();
    if (found) return found;
  }
  return undefined;
}

export class Judge {
  private readonly judged = new Map<Touch, Judged>();

  /** Without `comparesTypes`, a type that changed is left to the language's checker. With `loader`, every import is of that kind. */
  constructor(
    private readonly surfaces: Surfaces,
    private readonly separator: string,
    private readonly comparesTypes: boolean,
    private readonly loader?: Loader,
  ) {}

  private async ownDifferences(
    named: Declared,
    owner: Declaration | null,
    isOnlyCalled = false,
  ): Promise<Ruling | undefined> {
    const sides = both(named);
    if (!sides || !isKnown(sides.old) || !isKnown(sides.new)) return undefined;
    const renamed = withRenames(sides.old, sides.new, renamesBetween(sides.old, sides.new, new Map()));
    const differences = await differencesOf(renamed, sides.new, owner);
    // Whether a call survives is told at the call. Whether any other difference matters depends on what is done with it.
    const harmless = isOnlyCalled && sides.new.callable ? `${sides.old.kind} → ${sides.new.kind}` : undefined;
    const isOfTypes = ({ change }: Difference) =>
      this.loader === 'types' ? change !== 'deprecated' : change === 'retyped';
    const telling = differences
      .filter(({ change, detail }) => change !== 'required' && detail !== harmless && !/\bcalled\b/.test(detail ?? ''))
      .filter((each) => this.comparesTypes || !isOfTypes(each));
    return softened(worstOf(telling.map(rulingOf)));
  }

  private async ofImport({ module, loader: own }: Extract<Access, { kind: 'import' }>): Promise<Judged> {
    const { surfaces } = this;
    const loader = own === 'style' ? own : (this.loader ?? own);
    const find = async (side: Side, way: Loader) =>
      (await (surfaces.imported ? surfaces.imported(side, module, way) : surfaces.roots[side].find(module)))?.resolve();
    const named = await bySide((side) => find(side, loader));
    const judged = { symbol: module, holder: module, named, holds: named };
    if (!named.old) return judged;
    const change = surfaces.importChange?.(module, loader);
    const refused = (ruling: Ruling | undefined): Ruling | undefined =>
      ruling && surfaces.hasOwnLoader && loader !== 'types' ? { ...ruling, byLoader: true } : ruling;
    if (change) return { ...judged, ruling: refused(rulingOf(change)) };
    // The types may have moved to a package of their own.
    if (!named.new && loader === 'types' && (await find('new', 'import'))) return { ...judged, holds: {} };
    const loss = named.new ? undefined : refused(breaks(`${module} can no longer be imported`));
    return { ...judged, ruling: loss, loss };
  }

  private async lossOf(symbol: string, name: string, scopes: Sides<Scope | null>): Promise<Ruling> {
    if (!scopes.new) return mayBreak(`Tare cannot see whether the new version still has ${symbol}`);
    const doubt = await doubtAboutLoss({ old: scopes.old!, new: scopes.new }, name);
    return doubt ? mayBreak(`${symbol} is no longer declared, but ${doubt}`) : breaks(`${symbol} is gone`);
  }

  private async ofMember(name: string, from: Judged, isOnlyCalled: boolean): Promise<Judged> {
    const symbol = name === 'default' && !from.isInstance ? from.holder : from.holder + this.separator + name;
    const scopes = await bySide((side) => membersOf(from.holds[side]));
    const named = await bySide(async (side) => {
      const scope = scopes[side];
      // Rust's macros have a namespace of their own.
      return ((await scope?.find(name)) ?? (await scope?.find(`${name}!`)))?.resolve();
    });
    const judged = { symbol, holder: symbol, named, holds: named };
    if (from.loss) return { ...judged, named: named.old ? named : from.named, ruling: from.loss, loss: from.loss };
    if (from.isInferred && !from.holds.new) return { ...judged, isInferred: true };
    if (!named.old || named.new)
      return { ...judged, ruling: await this.ownDifferences(named, from.holds.new ?? null, isOnlyCalled) };
    const loss = await this.lossOf(name === 'default' ? `the default export of ${symbol}` : symbol, name, scopes);
    return { ...judged, ruling: loss, loss };
  }

  private async ofCall(call: Invocation, from: Judged, receiver: Judged | null, isInherited: boolean): Promise<Judged> {
    const { symbol, named, holds, isInstance = false, loss } = from;
    if (loss) return { symbol, named, holder: symbol, holds: {}, ruling: loss };
    const callees = await bySide((side) => calleeOf(holds[side], isInstance, call));
    const isBuilt = (side: Side) =>
      !isInstance && (holds[side]?.kind === 'class' || (call.constructs && holds[side]?.kind === 'function'));
    const returns = await bySide((side) => signatureFor(callees[side]?.signatures ?? [], call)?.returns ?? null);
    const inferred = await bySide((side) => (isBuilt(side) ? undefined : callees[side]?.result?.()));
    const results = await bySide(async (side) =>
      isBuilt(side) ? holds[side] : (inferred[side] ?? callees[side]?.typeNamed?.(returns[side] ?? '')),
    );
    const rulings = [from.ruling?.effect === 'breaks' ? undefined : from.ruling];
    const [sides, signed] = [both(holds), both(callees)];
    if (sides && !isInstance && isKnown(sides.old) && sides.old.callable !== false) {
      const isNowClass =
        sides.old.kind === 'function' && sides.new.kind === 'class' && /\.[cm]?[jt]sx?$/.test(sides.new.path);
      if (sides.new.callable === false) rulings.push(breaks(`${symbol} can no longer be called`));
      else if (isNowClass && !call.constructs)
        rulings.push(breaks(`${symbol} is now a class, and must be called with new`));
    }
    if (signed && isInherited) rulings.push(await callRuling(signed, call));
    if (signed && signed.old !== holds.old) rulings.push(await this.ownDifferences(signed, null));
    const isSelf = receiver !== null && /^(?:this|Self)$/.test(returns.new ?? returns.old ?? '');
    const type = /^(?:Promise<|Optional\[)?(?:\w+\.)*([\w$]+)/.exec(returns.new ?? returns.old ?? '')?.[1];
    const holder =
      isBuilt('old') || isBuilt('new')
        ? symbol
        : type && (results.old ?? results.new)
          ? `${symbol.split('.')[0]}.${type}`
          : `${symbol}()`;
    const result = isSelf ? { holder: receiver.holder, holds: receiver.holds } : { holder, holds: results };
    return {
      symbol,
      named,
      ...result,
      isInstance: true,
      isInferred: inferred.old !== undefined,
      ruling: worstOf(rulings),
    };
  }

  private async compute({ access, from: origin, next }: Touch): Promise<Judged> {
    if (access.kind === 'import') return this.ofImport(access);
    const from = this.of(origin!);
    const { symbol, named, holds, loss } = from;
    const own = subclassAround(origin!)?.own;
    const nothing = { symbol, named: {}, holder: symbol, holds: {} };
    switch (access.kind) {
      case 'member':
        return own?.has(access.name)
          ? nothing
          : this.ofMember(
              access.name,
              from,
              next.every((each) => each.access.kind === 'call'),
            );
      case 'call': {
        const isOwn = origin!.access.kind === 'subclass' && CONSTRUCTORS.some((name) => own!.has(name));
        return this.ofCall(access, from, origin!.from && this.of(origin!.from), !isOwn);
      }
      case 'subclass':
        return {
          ...from,
          ruling: loss ?? worstOf([both(holds) && (await subclassRuling(both(holds)!, access)), softened(from.ruling)]),
          loss: undefined,
          ...(loss && { holds: {} }),
        };
      case 'instance': {
        const ruling = loss ?? (both(holds) && access.keys && (await keysRuling(both(holds)!, access.keys)));
        return { symbol, named, holder: symbol, holds: loss ? {} : holds, isInstance: true, ruling };
      }
      case 'value':
        return { ...nothing, named, ruling: loss ?? (origin!.access.kind === 'member' ? from.ruling : undefined) };
      case 'derived':
        return { ...nothing, holder: `${symbol}()` };
    }
  }

  /** Each touch must come after the one that it comes from. */
  async judge(touch: Touch): Promise<void> {
    this.judged.set(touch, await this.compute(touch));
  }

  of(touch: Touch): Judged {
    return this.judged.get(touch)!;
  }
}

/** For the project's own subclass, or an instance of it. */
export function subclassAround({ access, from }: Touch): Extract<Access, { kind: 'subclass' }> | undefined {
  const type = access.kind === 'call' || access.kind === 'instance' ? from!.access : access;
  return type.kind === 'subclass' ? type : undefined;
}
