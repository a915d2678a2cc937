// How two declarations of one name differ in themselves, apart from their members.
import type { Declaration } from '../../languages/surface';
import type { ApiChangeKind, Grade } from '../../model/insights';
import { gradeOfRetyping } from './types';

export interface Difference {
  change: ApiChangeKind;
  grade: Grade;
  detail: string | null;
}

const TYPE_ONLY = new Set(['interface', 'type']);

async function changeOfKind(before: Declaration, after: Declaration): Promise<Difference | null> {
  const changed = (grade: Grade, detail = `${before.kind} → ${after.kind}`): Difference => ({
    change: 'changed',
    grade,
    detail,
  });
  if (before.callable && after.callable === false) return changed('breaks', 'can no longer be called');
  if (before.kind === after.kind) return null;
  if (before.exact || (TYPE_ONLY.has(after.kind) && !TYPE_ONLY.has(before.kind))) return changed('breaks');
  if (before.kind === 'function' && after.kind === 'class' && before.signatures[0]?.lenient) {
    // A function with methods was most likely constructed already.
    const hasMembers = ((await (await before.scope())?.names()) ?? []).length > 0;
    return changed(hasMembers ? 'may-break' : 'breaks', 'is now a class, and must be called with new');
  }
  const gainsOnly = before.callable === false || (TYPE_ONLY.has(before.kind) && after.kind === 'class');
  return changed(gainsOnly ? 'none' : 'may-break');
}

function onlyIn(terms: Record<string, Grade> = {}, others: Record<string, Grade> = {}): Difference[] {
  return Object.entries(terms).flatMap(([detail, grade]) =>
    Object.hasOwn(others, detail) ? [] : { change: 'changed', grade, detail },
  );
}

export async function differencesOf(
  before: Declaration,
  after: Declaration,
  owner: Declaration | null,
): Promise<Difference[]> {
  const found: Difference[] = [];
  if (after.deprecated && !before.deprecated) found.push({ change: 'deprecated', grade: 'none', detail: null });
  if (before.optional !== after.optional) {
    // The same edit breaks those who read the property, or those who supply it.
    const flow = owner?.flow ?? (owner?.kind === 'class' ? { input: false, output: true } : null);
    const grade = !flow ? 'may-break' : (after.optional ? flow.output : flow.input) ? 'breaks' : 'none';
    found.push({ change: after.optional ? 'optional' : 'required', grade, detail: null });
  }
  const kind = await changeOfKind(before, after);
  if (kind) return [...found, kind];
  const flow = owner?.flow && owner.flow.input !== owner.flow.output ? (owner.flow.input ? 'input' : 'output') : 'both';
  if (before.type !== null && after.type !== null && before.type !== after.type) {
    const grade = before.exact ? 'breaks' : gradeOfRetyping(before.type, after.type, flow);
    if (grade) found.push({ change: 'retyped', grade, detail: `${before.type} → ${after.type}` });
  }
  return [...found, ...onlyIn(before.offers, after.offers), ...onlyIn(after.demands, before.demands)];
}

/** What a new member does to those who supply its holder. */
export function burdenOf(member: Declaration, owners: { old: Declaration; new: Declaration }): Difference | null {
  if (owners.old.closed || owners.new.closed) return null;
  if (member.burden) return { change: 'required', grade: member.burden.grade, detail: member.burden.reason };
  const { kind, flow } = owners.new;
  if (kind !== 'interface' || owners.new.exact || member.optional || member.kind !== 'value' || (flow && !flow.input))
    return null;
  return { change: 'required', grade: flow ? 'breaks' : 'may-break', detail: 'a new property' };
}
