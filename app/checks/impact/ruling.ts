// Whether a call, an object literal or a subclass in the project survives a change to what it uses.
import { burdenOf } from '../api/compare';
import { type Difference, compareSignatures, isNamed, isRest, positional } from '../api/signatures';
import { type Declaration, type Parameter, type Scope, type Signature, doubtAboutLoss } from '../../languages/surface';
import type { Invocation, Subclass } from '../../languages/usage';
import { type Effect, rankOfEffect } from '../../model/project';
import type { Sides } from '../../model/report';
import { plural } from '../../model/wording';

export interface Ruling {
  effect: Effect;
  detail: string;
  /** The loader refuses it, whatever the types say. */
  byLoader?: true;
}

export const breaks = (detail: string): Ruling => ({ effect: 'breaks', detail });
export const mayBreak = (detail: string): Ruling => ({ effect: 'may-break', detail });

/** Of equally bad ones, the first. */
export function worstOf(rulings: readonly (Ruling | undefined)[]): Ruling | undefined {
  return rulings.reduce(
    (worst, each) => (rankOfEffect(each?.effect) < rankOfEffect(worst?.effect) ? each : worst),
    undefined,
  );
}

/** The same ruling, where something may still save the code. */
export function softened(ruling: Ruling | undefined, why?: string): Ruling | undefined {
  if (ruling?.effect !== 'breaks') return ruling;
  return { ...ruling, ...mayBreak(why ? `${ruling.detail}, but ${why}` : ruling.detail) };
}

export function rulingOf({ change, grade, detail }: Difference): Ruling | undefined {
  if (change === 'deprecated') return { effect: 'deprecated', detail: 'it is now deprecated' };
  if (grade === 'none') return undefined;
  if (change === 'retyped') return { effect: grade, detail: `its type changed: ${detail}` };
  return { effect: grade, detail: detail ?? `it is now ${change}` };
}

const MAX_ALIASES = 4;

/** The members of a declaration, or of the type that it is declared to have. */
export async function membersOf(start: Declaration | undefined): Promise<Scope | null> {
  let declared = start;
  for (let step = 0; declared && step < MAX_ALIASES; step++) {
    const scope = await declared.scope();
    if (scope) return scope;
    declared = declared.type === null ? undefined : await declared.typeNamed?.(declared.type);
  }
  return null;
}

async function scopesOf(types: Sides<Declaration>): Promise<Sides<Scope> | null> {
  const [old, now] = [await membersOf(types.old), await membersOf(types.new)];
  return old && now && { old, new: now };
}

const memberOf = async (scope: Scope | undefined, name: string) => (await scope?.find(name))?.resolve();

/** The members that the new type demands and the old one did not, of those that are not `given`. */
async function newlyDemanded(
  scopes: Sides<Scope>,
  given: (name: string) => boolean,
  demands: (member: Declaration) => boolean,
) {
  const names: string[] = [];
  for (const name of await scopes.new.names()) {
    if (given(name) || /^(?:new)?[([]/.test(name) || !demands((await memberOf(scopes.new, name))!)) continue;
    const before = await memberOf(scopes.old, name);
    if (before ? !demands(before) : (await scopes.old.doubt(name)) === null) names.push(name);
  }
  return names;
}

/** For an object literal with these keys. */
export async function keysRuling(types: Sides<Declaration>, keys: readonly string[]): Promise<Ruling | undefined> {
  const scopes = await scopesOf(types);
  if (!scopes) return undefined;
  const rulings: (Ruling | undefined)[] = [];
  for (const key of keys) {
    const [before, after] = [await memberOf(scopes.old, key), await memberOf(scopes.new, key)];
    if (!before) continue;
    if (!after) {
      const [gone, doubt] = [breaks(`the property ${key} is gone`), await doubtAboutLoss(scopes, key)];
      rulings.push(doubt ? softened(gone, doubt) : gone);
    } else if (after.deprecated && !before.deprecated)
      rulings.push({ effect: 'deprecated', detail: `the property ${key} is now deprecated` });
  }
  const [missing] = await newlyDemanded(
    scopes,
    (name) => keys.includes(name),
    ({ optional }) => !optional,
  );
  return worstOf([...rulings, missing === undefined ? undefined : breaks(`the property ${missing} is now required`)]);
}

export async function subclassRuling(bases: Sides<Declaration>, subclass: Subclass): Promise<Ruling | undefined> {
  const scopes = await scopesOf(bases);
  const demands = (member: Declaration) =>
    subclass.implements ? !member.optional : burdenOf(member, bases)?.grade === 'breaks';
  const [missing] = scopes ? await newlyDemanded(scopes, (name) => subclass.own.has(name), demands) : [];
  return missing === undefined ? undefined : breaks(`a subclass must now define ${missing}`);
}

/** For a method that the project defines over one of its base's. */
export async function overrideRuling(
  bases: Sides<Declaration>,
  name: string,
): Promise<{ ruling: Ruling; declared: Sides<Declaration | undefined> } | undefined> {
  const scopes = /^(?:constructor|__\w+__)$/.test(name) ? null : await scopesOf(bases);
  const [before, after] = [await memberOf(scopes?.old, name), await memberOf(scopes?.new, name)];
  if (before?.kind !== 'function') return undefined;
  const declared = { old: before, new: after };
  if (!after) return { ruling: mayBreak('the method that this overrides is gone, so nothing may call it'), declared };
  const added = compareSignatures(before.signatures, after.signatures).find(
    ({ change, parameter }) => parameter !== null && (change === 'added' || change === 'required'),
  );
  const isStrict = after.signatures.some(({ parameters }) =>
    parameters.some(({ passed }) => passed !== 'by-position' && passed !== 'rest'),
  );
  return added && isStrict
    ? { ruling: mayBreak(`the method that this overrides may now be given ${added.parameter}`), declared }
    : undefined;
}

/** The parameter that takes each argument: those by position, and then those by name. */
function takersOf(signature: Signature, call: Invocation): (Parameter | undefined)[] {
  const [inOrder, { parameters }] = [positional(signature), signature];
  const rest = (kind: Parameter['passed']) => parameters.find(({ passed }) => passed === kind);
  return [
    ...call.positional.map((_, at) => inOrder[at] ?? rest('rest')),
    ...call.named.map((name) => parameters.find((each) => each.name === name && isNamed(each)) ?? rest('named-rest')),
  ];
}

/** Why a signature refuses a call. Null if it takes it. */
function refusalOf(signature: Signature, call: Invocation): string | null {
  if (signature.lenient) return null;
  const takers = takersOf(signature, call);
  const untaken = takers.indexOf(undefined);
  if (untaken >= call.positional.length)
    return `it no longer takes ${call.named[untaken - call.positional.length]} by name`;
  if (untaken >= 0) return `it now takes at most ${plural(untaken, 'argument')} by position`;
  const twice = takers.find((taker, at) => !isRest(taker!) && takers.indexOf(taker) < at);
  if (twice) return `${twice.name} is now given twice`;
  const missing = signature.parameters.find((each) => !each.optional && !isRest(each) && !takers.includes(each));
  return missing && !call.spread ? `${missing.name} is now required` : null;
}

export const signatureFor = (signatures: readonly Signature[], call: Invocation): Signature | undefined =>
  signatures.find((each) => refusalOf(each, call) === null);

/** For a call that both signatures take: an argument that now means something else. */
function shiftOf(
  signatures: Sides<Signature>,
  before: Parameter | undefined,
  after: Parameter | undefined,
): Ruling | undefined {
  if (!before || isRest(before)) return undefined;
  if (!after) return mayBreak(`${before.name} is now ignored`);
  if (isRest(after))
    return signatures.new.lenient || (before.passed === 'by-position' && after.type === before.type)
      ? undefined
      : mayBreak(`${before.name} is gone, though ${after.name} may still take it`);
  const has = (signature: Signature, { name }: Parameter) => signature.parameters.some((each) => each.name === name);
  // A minifier's names say nothing, and neither does a parameter that was only renamed.
  const isMoved =
    before.name !== after.name && before.name.length > 2 && (has(signatures.new, before) || has(signatures.old, after));
  return isMoved ? mayBreak(`what was passed as ${before.name} is now taken as ${after.name}`) : undefined;
}

async function argumentRulings(callees: Sides<Declaration>, signatures: Sides<Signature>, call: Invocation) {
  const [before, after] = [takersOf(signatures.old, call), takersOf(signatures.new, call)];
  const rulings = before.map((each, at) => shiftOf(signatures, each, after[at]));
  for (const [at, keys] of call.positional.entries()) {
    if (!keys) continue;
    const old = await callees.old.typeNamed?.(before[at]?.type ?? '');
    const now = await callees.new.typeNamed?.(after[at]?.type ?? '');
    if (old && now) rulings.push(await keysRuling({ old, new: now }, keys));
  }
  return rulings;
}

export async function callRuling(callees: Sides<Declaration>, call: Invocation): Promise<Ruling | undefined> {
  const offered = callees.new.signatures;
  const before = signatureFor(callees.old.signatures, call);
  const after = signatureFor(offered, call);
  // A call that the old version refuses is already written for the new one, or was misread.
  if (offered.length === 0 || (!before && (after || callees.old.signatures.length > 0))) return undefined;
  if (!after) {
    const refused = breaks(
      offered.length > 1 ? 'none of its overloads takes these arguments' : refusalOf(offered[0]!, call)!,
    );
    if (!before) return softened(refused);
    return offered.some(({ wrapped }) => wrapped) ? softened(refused, 'a decorator may still allow it') : refused;
  }
  if (!before) return undefined;
  if (call.spread) {
    const isHidden = ({ name }: Parameter) => !after.parameters.some((each) => each.name === name);
    const lost = before.parameters.find(
      (each) => isNamed(each) && isHidden(each) && !takersOf(before, call).includes(each),
    );
    if (lost) return mayBreak(`${lost.name} is gone, and may be among the arguments that are spread`);
  }
  // With overloads, the arguments' types choose, and any one that fits as it did is enough.
  const outcomes: (Ruling | undefined)[] = [];
  for (const each of offered.filter((signature) => refusalOf(signature, call) === null))
    outcomes.push(worstOf(await argumentRulings(callees, { old: before, new: each }, call)));
  if (outcomes.includes(undefined)) return undefined;
  return outcomes.length > 1 ? softened(outcomes[0]) : outcomes[0];
}
