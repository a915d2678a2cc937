import type { ApiChangeKind, Grade } from '../../model/insights';
import type { Side } from '../../model/report';
import type { Parameter, Signature } from '../../languages/surface';
import { gradeOfRetyping } from './types';

export interface Difference {
  change: ApiChangeKind;
  grade: Grade;
  detail: string | null;
}

export interface SignatureChange extends Difference {
  /** Null when it concerns the whole signature. */
  parameter: string | null;
  side: Side;
  line: number;
}

export const isRest = ({ passed }: Parameter) => passed === 'rest' || passed === 'named-rest';
export const isNamed = ({ passed }: Parameter) => passed === 'by-name' || passed === 'either-way';
export const positional = ({ parameters }: Signature) =>
  parameters.filter(({ passed }) => passed === 'by-position' || passed === 'either-way');
const fromTo = (before: string | null, after: string | null) => `${before ?? 'none'} → ${after ?? 'none'}`;
const movedText = (from: number, to: number) => `moved from position ${from + 1} to ${to + 1}`;

export function counterpart(parameter: Parameter, before: Signature, after: Signature): Parameter | undefined {
  if (isRest(parameter)) return after.parameters.find(({ passed }) => passed === parameter.passed);
  if (parameter.passed === 'by-position') return positional(after)[positional(before).indexOf(parameter)];
  return after.parameters.find((other) => other.name === parameter.name && !isRest(other));
}

function removal(parameter: Parameter, after: Signature): Pick<SignatureChange, 'grade' | 'detail'> {
  const wanted = isNamed(parameter) ? 'named-rest' : 'rest';
  const catchAll = !isRest(parameter) && after.parameters.find(({ passed }) => passed === wanted);
  if (catchAll) return { grade: 'may-break', detail: `${catchAll.name} may still take it` };
  if (after.wrapped) return { grade: 'may-break', detail: 'a decorator may still take it' };
  return after.lenient ? { grade: 'may-break', detail: 'it is now ignored' } : { grade: 'breaks', detail: null };
}

/** Untyped JavaScript rejects no call, so only a parameter that went or moved tells anything. */
function compareLenient(before: Signature, after: Signature): SignatureChange[] {
  const names = after.parameters.map(({ name }) => name);
  const changes = before.parameters.flatMap((old, from): SignatureChange[] => {
    const [to, own] = [names.indexOf(old.name), { parameter: old.name, side: 'old', line: old.line } as const];
    // A minifier's names say nothing.
    if (to >= 0 && to !== from && /^[\w$]{3}/.test(old.name))
      return [{ ...own, change: 'changed', grade: 'may-break', detail: movedText(from, to) }];
    const isTaken = from < names.length || after.parameters.some(isRest);
    return isTaken || isRest(old) ? [] : [{ ...own, change: 'removed', ...removal(old, after) }];
  });
  const known = new Set(before.parameters.map(({ name }) => name));
  for (const { name, line } of after.parameters.slice(before.parameters.length))
    if (!known.has(name))
      changes.push({ parameter: name, change: 'added', grade: 'none', detail: null, side: 'new', line });
  return changes;
}

function compareSignature(before: Signature, after: Signature): SignatureChange[] {
  if (before.lenient || after.lenient) return compareLenient(before, after);
  const changes: SignatureChange[] = [];
  const matched = new Set<Parameter>();
  const [oldOrder, newOrder] = [positional(before), positional(after)];
  const breaks = after.wrapped ? 'may-break' : 'breaks';
  const note = (
    { name, line }: Parameter,
    change: ApiChangeKind,
    grade: Grade = 'none',
    detail: string | null = null,
  ) => changes.push({ parameter: name, change, grade, detail, side: 'new', line });

  for (const old of before.parameters) {
    const now = counterpart(old, before, after);
    if (!now) {
      changes.push({ parameter: old.name, change: 'removed', ...removal(old, after), side: 'old', line: old.line });
      continue;
    }
    matched.add(now);
    const [from, to] = [oldOrder.indexOf(old), newOrder.indexOf(now)];
    if (old.optional && !now.optional) note(now, 'required', breaks);
    else if (now.optional && !old.optional) note(now, 'optional');
    if (from >= 0 && from !== to)
      note(now, 'changed', breaks, to < 0 ? 'can now be given only by name' : movedText(from, to));
    else if (isNamed(old) && !isNamed(now))
      note(now, 'changed', removal(old, after).grade, 'can now be given only by position');
    const retyping = gradeOfRetyping(old.type, now.type, 'input');
    if (retyping) note(now, 'retyped', retyping, fromTo(old.type, now.type));
    if (old.optional && now.optional && old.default !== now.default)
      note(now, 'changed', 'none', `default ${fromTo(old.default, now.default)}`);
  }
  for (const now of after.parameters) {
    if (matched.has(now)) continue;
    const catchAll = before.parameters.find(
      ({ passed }) => passed === (now.passed === 'by-name' ? 'named-rest' : 'rest'),
    );
    if (now.optional || isRest(now)) note(now, 'added');
    else if (!catchAll) note(now, 'required', before.wrapped ? 'may-break' : breaks, 'a new parameter');
    // A function with nothing but catch-alls takes its arguments apart itself, and may always have needed this one.
    else
      note(
        now,
        'changed',
        before.parameters.every(isRest) ? 'none' : 'may-break',
        `was given through ${catchAll.name}`,
      );
  }
  const grade = gradeOfRetyping(before.returns, after.returns, 'output');
  const detail = `returns ${fromTo(before.returns, after.returns)}`;
  if (grade) changes.push({ parameter: null, change: 'retyped', grade, detail, side: 'new', line: after.line });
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
      grade: each.grade === 'breaks' ? 'may-break' : each.grade,
      change: each.change === 'removed' ? 'changed' : each.change,
      detail: each.detail ?? 'in one of several overloads',
    }));
  }
  const detail = `overloads: ${fromTo(String(before.length), String(after.length))}`;
  return [
    {
      parameter: null,
      change: gone.length > 0 ? 'changed' : 'added',
      grade: gone.length > 0 ? 'may-break' : 'none',
      detail,
      side: 'new',
      line: (come[0] ?? after[0]!).line,
    },
  ];
}
