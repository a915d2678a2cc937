import { breathe } from '../../engine/pacing';
import type { ApiChange, ApiChangeKind } from '../../model/insights';
import type { Side, Sides } from '../../model/report';
import { compareSignatures } from './signatures';
import type { Declaration, ScopedName, Scope, Spot } from '../../languages/surface';

interface Visit extends Sides<ScopedName | undefined> {
  symbol: string;
  /** The name within `scopes`, and what holds it. */
  name: string;
  scopes: Sides<Scope>;
  owner: Declaration | null;
  /** The name is public on that side. */
  listed: Sides<boolean>;
}

const MAX_DETAIL = 300;
const EXISTS_AT_RUN_TIME = new Set(['class', 'function', 'value']);
const TYPE_ONLY = new Set(['interface', 'type']);

/** Walks two public surfaces in step, breadth first, so that a change is reported under its shortest name. */
class Walk {
  readonly changes: ApiChange[] = [];
  private readonly queue: Visit[] = [];
  /** Looked at last, so that a base class that is public itself gets the report. */
  private readonly inherited: Visit[] = [];
  private readonly compared = new Map<Declaration, Set<Declaration>>();
  private readonly reported = new Set<Declaration>();

  async run(roots: Sides<Scope>): Promise<void> {
    await this.enter('', roots, null);
    for (let [next, nextInherited] = [0, 0]; next < this.queue.length || nextInherited < this.inherited.length;) {
      await breathe();
      await this.visit(next < this.queue.length ? this.queue[next++]! : this.inherited[nextInherited++]!);
    }
  }

  private async enter(prefix: string, scopes: Sides<Scope>, owner: Declaration | null): Promise<void> {
    const names = { old: new Set(await scopes.old.names()), new: new Set(await scopes.new.names()) };
    for (const name of new Set([...names.old, ...names.new])) {
      const [before, after] = [await scopes.old.find(name), await scopes.new.find(name)];
      const listed = { old: names.old.has(name), new: names.new.has(name) };
      const visit = { symbol: prefix + name, name, scopes, owner, listed, old: before, new: after };
      ((before ?? after)?.inherited ? this.inherited : this.queue).push(visit);
    }
  }

  private note(
    symbol: string,
    change: ApiChangeKind,
    side: Side,
    { path, line }: Spot,
    breaking = false,
    detail: string | null = null,
  ) {
    const short = detail && detail.length > MAX_DETAIL ? `${detail.slice(0, MAX_DETAIL)}…` : detail;
    this.changes.push({ symbol, change, breaking, detail: short, side, path, line });
  }

  /** False for a member that has been reported for the class that declares it. */
  private async isNews(member: ScopedName, owner: Declaration | null): Promise<boolean> {
    if (owner === null || owner.kind === 'module') return true;
    const declared = await member.resolve();
    const known = this.reported.has(declared);
    this.reported.add(declared);
    return !(known && member.inherited);
  }

  private async visit({ symbol, name, scopes, owner, listed, old: before, new: after }: Visit): Promise<void> {
    if (before && !after) {
      const doubt = await scopes.new.doubt(name);
      if (!(await this.isNews(before, owner))) return;
      if (doubt) this.note(symbol, 'changed', 'old', before, false, `no longer declared here, but ${doubt}`);
      else this.note(symbol, 'removed', 'old', before, true);
    } else if (after && (!before || !listed.old)) {
      if (!(await this.isNews(after, owner))) return;
      const demanded = owner?.kind === 'interface' && owner.flow?.input && (await after.resolve());
      if (demanded && !demanded.optional && demanded.kind === 'value')
        this.note(symbol, 'required', 'new', after, true, 'a new property');
      else this.note(symbol, 'added', 'new', after);
    } else if (before && after) {
      if (!listed.new) this.note(symbol, 'changed', 'new', after, false, 'still there, but no longer marked as public');
      if (before.settled === null || before.settled !== after.settled)
        await this.compare(symbol, await before.resolve(), await after.resolve(), owner);
    }
  }

  private async compare(
    symbol: string,
    before: Declaration,
    after: Declaration,
    owner: Declaration | null,
  ): Promise<void> {
    const partners = this.compared.get(before) ?? new Set();
    if (partners.has(after) || before.kind === 'unknown' || after.kind === 'unknown') return;
    this.compared.set(before, partners.add(after));
    const note = (change: ApiChangeKind, breaking = false, detail: string | null = null) =>
      this.note(symbol, change, 'new', after, breaking, detail);

    if (after.deprecated && !before.deprecated) note('deprecated');
    if (before.optional !== after.optional) {
      // The same edit breaks those who read the property, or those who supply it.
      const flow = owner?.flow ?? { input: false, output: owner?.kind === 'class' };
      note(after.optional ? 'optional' : 'required', after.optional ? flow.output : flow.input);
    }
    if (before.kind !== after.kind) {
      note(
        'changed',
        EXISTS_AT_RUN_TIME.has(before.kind) && TYPE_ONLY.has(after.kind),
        `${before.kind} → ${after.kind}`,
      );
    } else if (before.type !== null && after.type !== null && before.type !== after.type) {
      note('retyped', false, `${before.type} → ${after.type}`);
    }
    for (const { parameter, change, breaking, detail, side, line } of compareSignatures(
      before.signatures,
      after.signatures,
    )) {
      const spot = { path: (side === 'old' ? before : after).path, line };
      this.note(parameter === null ? symbol : `${symbol}(${parameter})`, change, side, spot, breaking, detail);
    }

    const fingerprint = await before.fingerprint();
    if (fingerprint !== null && fingerprint === (await after.fingerprint())) return;
    const [oldScope, newScope] = [await before.scope(), await after.scope()];
    if (oldScope && newScope) await this.enter(`${symbol}.`, { old: oldScope, new: newScope }, after);
  }
}

const ORDER: ApiChangeKind[] = ['removed', 'required', 'optional', 'changed', 'deprecated', 'retyped', 'added'];

/** The differences between two public surfaces, breaking ones first. */
export async function compareSurfaces(roots: Sides<Scope>): Promise<ApiChange[]> {
  const walk = new Walk();
  await walk.run(roots);
  return walk.changes.toSorted(
    (a, b) => Number(b.breaking) - Number(a.breaking) || ORDER.indexOf(a.change) - ORDER.indexOf(b.change),
  );
}
