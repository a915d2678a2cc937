// Whether one call, with the arguments that it really passes, survives a change of signature.
import { isNamed, isRest, positional } from '../analysis/api/signatures';
import { gradeOfRetyping } from '../analysis/api/types';
import type { Declaration, Parameter, Signature } from '../languages/surface';
import type { Invocation } from '../languages/usage';
import type { Sides } from '../model/report';
import { plural } from '../model/wording';
import { keysRuling } from './members';
import { type Ruling, breaks, mayBreak, retyped, softened, worstOf } from './ruling';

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
  if (isMoved) return mayBreak(`what was passed as ${before.name} is now taken as ${after.name}`);
  const isRetyped = gradeOfRetyping(before.type, after.type, 'input') === 'may-break';
  return isRetyped ? retyped(`the type of ${after.name}`, before.type, after.type) : undefined;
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
