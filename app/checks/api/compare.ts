import { breathe } from '../../core/pacing';
import {
  type Declaration,
  type Scope,
  type ScopedName,
  type Spot,
  apiChange,
  doubtAboutLoss,
} from '../../languages/surface';
import { type ApiChange, type ApiChangeKind, GRADES, type Grade } from '../../model/insights';
import type { Side, Sides } from '../../model/report';
import { clipped } from '../../model/shortened';
import { type Difference, compareSignatures } from './signatures';
import { type Renames, renamesBetween, withRenames } from './type-parameters';
import { gradeOfRetyping, retypingDiff } from './types';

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

/** The way to a scope. */
interface Way {
  prefix: string;
  /** How many names lie on it. The fewer, the more public. */
  depth: number;
  unadvertised: boolean;
  owners: Sides<Declaration> | null;
  renames: Renames;
}

interface Visit extends Sides<ScopedName | undefined> {
  way: Way;
  name: string;
  scopes: Sides<Scope>;
  /** The name is public on that side. */
  listed: Sides<boolean>;
}

const MAX_DETAIL = 300;
const MAX_MEMBERS = 200;
/** Puts what is not advertised after all that is. */
const UNADVERTISED_DEPTH = 100;

const isSettled = (before: ScopedName, after: ScopedName) =>
  before.settled !== null && before.settled === after.settled;

/** Walks two public surfaces in step, breadth first, so that a change is reported under its shortest name. */
class Walk {
  /** Each with its depth. */
  readonly changes = new Map<ApiChange, number>();
  private readonly queue: Visit[] = [];
  /** Looked at last, so that a base class or a module that is public itself gets the report. */
  private readonly later: Visit[] = [];
  private readonly compared = new Map<Declaration, Set<Declaration>>();
  private readonly reported = new Set<Declaration>();

  constructor(private readonly separator: string) {}

  async run(roots: Sides<Scope>): Promise<void> {
    await this.enter({ prefix: '', depth: 0, unadvertised: false, owners: null, renames: new Map() }, roots);
    for (let [next, nextLater] = [0, 0]; next < this.queue.length || nextLater < this.later.length;) {
      await breathe();
      await this.visit(next < this.queue.length ? this.queue[next++]! : this.later[nextLater++]!);
    }
  }

  private async enter(around: Way, scopes: Sides<Scope>): Promise<void> {
    const { prefix, owners, renames } = around;
    const names = { old: new Set(await scopes.old.names()), new: new Set(await scopes.new.names()) };
    for (const name of new Set([...names.old, ...names.new])) {
      const [before, after] = [await scopes.old.find(name), await scopes.new.find(name)];
      const listed = { old: names.old.has(name), new: names.new.has(name) };
      if (listed.old && listed.new && before && after && isSettled(before, after)) continue;
      const { inherited, unadvertised } = before ?? after ?? {};
      const depth = around.depth + (owners ? 0 : name.split('/').length - 1);
      const way = { prefix, depth, unadvertised: around.unadvertised || Boolean(unadvertised), owners, renames };
      (inherited || unadvertised ? this.later : this.queue).push({
        way,
        name,
        scopes,
        listed,
        old: before,
        new: after,
      });
    }
  }

  private note(
    { way, name }: Visit,
    { change, grade, detail }: Difference,
    side: Side,
    { path, line }: Spot,
    suffix = '',
  ): ApiChange {
    const graded = way.unadvertised && grade === 'breaks' ? 'may-break' : grade;
    const row = apiChange(way.prefix + name + suffix, change, graded, detail && clipped(detail, MAX_DETAIL), {
      side,
      path,
      line,
    });
    const diff = change === 'retyped' && detail ? retypingDiff(detail) : undefined;
    if (diff) row.diff = diff;
    if (!way.unadvertised || grade !== 'none')
      this.changes.set(row, way.depth + (way.unadvertised ? UNADVERTISED_DEPTH : 0));
    return row;
  }

  /** False for a member that has been reported for the class that declares it, or under a more public name. */
  private async isNews(member: ScopedName, { unadvertised }: Way): Promise<boolean> {
    const declared = await member.resolve();
    const known = this.reported.has(declared);
    this.reported.add(declared);
    return !(known && (member.inherited || unadvertised));
  }

  private async visitLoss(visit: Visit, before: ScopedName): Promise<void> {
    if (!(await this.isNews(before, visit.way))) return;
    const doubt = await doubtAboutLoss(visit.scopes, visit.name);
    const loss: Difference = doubt
      ? { change: 'changed', grade: 'may-break', detail: `no longer declared here, but ${doubt}` }
      : { change: 'removed', grade: 'breaks', detail: null };
    const row = this.note(visit, loss, 'old', before);
    const declared = await before.resolve();
    const members = declared.kind === 'module' ? await (await declared.scope())?.names() : undefined;
    if (members?.length) row.members = [...new Set(members)].slice(0, MAX_MEMBERS);
  }

  private async visit(visit: Visit): Promise<void> {
    const { way, listed, old: before, new: after } = visit;
    if (before && !after) await this.visitLoss(visit, before);
    else if (after && (!before || !listed.old)) {
      const isMember = way.owners !== null && way.owners.new.kind !== 'module';
      const burden = isMember && !before ? burdenOf(await after.resolve(), way.owners!) : null;
      if (isMember && !(await this.isNews(after, way)) && !(burden && way.owners!.new.exact)) return;
      this.note(visit, burden ?? { change: 'added', grade: 'none', detail: null }, 'new', after);
    } else if (before && after) {
      if (!listed.new && !after.inherited)
        this.note(
          visit,
          { change: 'changed', grade: 'may-break', detail: 'still there, but no longer marked as public' },
          'new',
          after,
        );
      if (!isSettled(before, after)) await this.compare(visit, await before.resolve(), await after.resolve());
    }
  }

  private async compare(visit: Visit, before: Declaration, after: Declaration): Promise<void> {
    const { way, name } = visit;
    const partners = this.compared.get(before) ?? new Set();
    if (partners.has(after) || before.kind === 'unknown' || after.kind === 'unknown') return;
    this.compared.set(before, partners.add(after));
    const renames = renamesBetween(before, after, way.renames);
    const renamed = withRenames(before, after, renames);
    for (const difference of await differencesOf(renamed, after, way.owners?.new ?? null))
      this.note(visit, difference, 'new', after);
    for (const each of compareSignatures(renamed.signatures, after.signatures)) {
      const spot = { path: (each.side === 'old' ? before : after).path, line: each.line };
      this.note(visit, each, each.side, spot, each.parameter === null ? '' : `(${each.parameter})`);
    }

    const fingerprint = await before.fingerprint();
    if (fingerprint !== null && fingerprint === (await after.fingerprint())) return;
    const [oldScope, newScope] = [await before.scope(), await after.scope()];
    const inner = {
      prefix: way.prefix + name + this.separator,
      depth: way.depth + 1,
      unadvertised: way.unadvertised,
      owners: { old: before, new: after },
      renames,
    };
    if (oldScope && newScope) await this.enter(inner, { old: oldScope, new: newScope });
  }
}

const ORDER: ApiChangeKind[] = ['removed', 'required', 'optional', 'changed', 'deprecated', 'retyped', 'added'];

/** The differences between two public surfaces, after those already `known`: the worst first, then the most public. */
export async function compareSurfaces(roots: Sides<Scope>, known: ApiChange[], separator = '.'): Promise<ApiChange[]> {
  const walk = new Walk(separator);
  await walk.run(roots);
  const byDepth = (a: ApiChange, b: ApiChange) => (walk.changes.get(a) ?? -1) - (walk.changes.get(b) ?? -1);
  const byKind = (a: ApiChange, b: ApiChange) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change);
  return [...known, ...walk.changes.keys()].sort(
    (a, b) =>
      GRADES.indexOf(a.grade) - GRADES.indexOf(b.grade) ||
      (a.grade === 'none' ? byKind(a, b) || byDepth(a, b) : byDepth(a, b) || byKind(a, b)),
  );
}
