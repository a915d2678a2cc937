import type { ApiChangeKind } from '../../model/insights';
import type { Side } from '../../model/report';
import type { Parameter, Signature } from '../../languages/surface';

export interface SignatureChange {
  /** Null when it concerns the whole signature. */
  parameter: string | null;
  change: ApiChangeKind;
  breaking: boolean;
  detail: string | null;
  side: Side;
  line: number;
}

const isRest = ({ passed }: Parameter) => passed === 'rest' || passed === 'named-rest';
const isNamed = ({ passed }: Parameter) => passed === 'by-name' || passed === 'either-way';
const positional = ({ parameters }: Signature) =>
  parameters.filter(({ passed }) => passed === 'by-position' || passed === 'either-way');
const fromTo = (before: string | null, after: string | null) => `${before ?? 'none'} → ${after ?? 'none'}`;

function counterpart(parameter: Parameter, before: Signature, after: Signature): Parameter | undefined {
  if (isRest(parameter)) return after.parameters.find(({ passed }) => passed === parameter.passed);
  if (parameter.passed === 'by-position') return positional(after)[positional(before).indexOf(parameter)];
  return after.parameters.find((other) => other.name === parameter.name && !isRest(other));
}

function removal(parameter: Parameter, after: Signature): Pick<SignatureChange, 'change' | 'breaking' | 'detail'> {
  const wanted = isNamed(parameter) ? 'named-rest' : 'rest';
  const catchAll = !isRest(parameter) && after.parameters.find(({ passed }) => passed === wanted);
  if (catchAll) return { change: 'removed', breaking: false, detail: `${catchAll.name} may still take it` };
  if (after.wrapped) return { change: 'removed', breaking: false, detail: 'a decorator may still take it' };
  return { change: 'removed', breaking: true, detail: null };
}

function compareSignature(before: Signature, after: Signature): SignatureChange[] {
  const changes: SignatureChange[] = [];
  const matched = new Set<Parameter>();
  const certain = !after.wrapped;
  const note = ({ name, line }: Parameter, change: ApiChangeKind, breaking = false, detail: string | null = null) =>
    changes.push({ parameter: name, change, breaking, detail, side: 'new', line });

  for (const old of before.parameters) {
    const now = counterpart(old, before, after);
    if (!now) {
      changes.push({ parameter: old.name, ...removal(old, after), side: 'old', line: old.line });
      continue;
    }
    matched.add(now);
    const [from, to] = [positional(before).indexOf(old), positional(after).indexOf(now)];
    if (old.optional !== now.optional) note(now, now.optional ? 'optional' : 'required', certain && !now.optional);
    if (from >= 0 && from !== to)
      note(
        now,
        'changed',
        certain,
        to < 0 ? 'can now be given only by name' : `moved from position ${from + 1} to ${to + 1}`,
      );
    else if (isNamed(old) && !isNamed(now)) note(now, 'changed', certain, 'can now be given only by position');
    if (old.type !== null && old.type !== now.type) note(now, 'retyped', false, fromTo(old.type, now.type));
    if (old.optional && now.optional && old.default !== now.default)
      note(now, 'changed', false, `default ${fromTo(old.default, now.default)}`);
  }
  for (const now of after.parameters) {
    if (matched.has(now)) continue;
    // Callers may have been giving it all along, through a catch-all.
    if (now.optional || isRest(now)) note(now, 'added');
    else note(now, 'required', certain && !before.parameters.some(isRest), 'a new parameter');
  }
  if (before.returns !== null && before.returns !== after.returns) {
    changes.push({
      parameter: null,
      change: 'retyped',
      breaking: false,
      detail: `returns ${fromTo(before.returns, after.returns)}`,
      side: 'new',
      line: after.line,
    });
  }
  return changes;
}

function shapeOf({ parameters, returns }: Signature): string {
  const list = parameters.map((each) => [
    isNamed(each) && each.name,
    each.passed,
    each.optional,
    each.type,
    each.default,
  ]);
  return JSON.stringify([list, returns]);
}

/** With overloads, another one may still take a call, so no change is called breaking. */
export function compareSignatures(before: Signature[], after: Signature[]): SignatureChange[] {
  if (before.length === 0 || after.length === 0) return [];
  const without = (signatures: Signature[], others: Signature[]) => {
    const shapes = new Set(others.map(shapeOf));
    return signatures.filter((signature) => !shapes.has(shapeOf(signature)));
  };
  const [gone, come] = [without(before, after), without(after, before)];
  if (gone.length === come.length) {
    const changes = gone.flatMap((signature, index) => compareSignature(signature, come[index]!));
    if (after.length === 1) return changes;
    return changes.map((each) => ({
      ...each,
      breaking: false,
      change: each.change === 'removed' ? 'changed' : each.change,
      detail: each.detail ?? 'in one of several overloads',
    }));
  }
  const detail = `overloads: ${fromTo(String(before.length), String(after.length))}`;
  return [
    {
      parameter: null,
      change: gone.length > 0 ? 'changed' : 'added',
      breaking: false,
      detail,
      side: 'new',
      line: (come[0] ?? after[0]!).line,
    },
  ];
}
