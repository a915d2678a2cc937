// Finds the calls that have a capability, in the sketch that any language's reader draws.
import { addTo } from '../../model/multimap';
import { onceEach } from '../../model/once';
import type { Kinds } from '../kinds';
import type { Extent } from '../positions';
import { ValueFlow, isTelling } from './flow';
import type { Body, Sketch } from './sketch';
import { type Capabilities, type Capability, DELETES, SERVES, capabilityOf } from './table';
import { type Traits, WHOLE_HOME, isHomeAlone, traitsOf } from './traits';

export interface CapableCall extends Extent, Traits {
  capability: Capability;
  /** Its full name. */
  name: string;
  /** Null in compiled code. */
  line: number | null;
  /** Loading the file is enough to reach it. */
  onLoad: boolean;
  /** The function that holds it, and those of its file that lead there. */
  within: string[];
  /** The start of its text, without spaces and the short names that a minifier hands out. */
  shape: string;
}

const MAX_CALLERS = 8;

/** Null for the top level, false for a body that nothing enters, and else the name by which it is called. */
type WayIn = string | null | false;

function entryOf(body: Body | null): WayIn {
  let outer = body;
  while (outer?.runs === 'at-once') outer = outer.outer;
  return outer && outer.runs === 'by-name' && outer.name;
}

/** Returns how a body is reached: from the top level of its file, and from which functions. */
function reachIn(text: string, { calls }: Sketch, { starter }: Capabilities) {
  const [callees, callers] = [new Map<WayIn, string[]>(), new Map<string, WayIn[]>()];
  const link = (body: Body | null, name: string | null | undefined) => {
    if (!name || !isTelling(name, text)) return;
    addTo(callees, entryOf(body), name);
    addTo(callers, name, entryOf(body));
  };
  for (const { callee, start, end, body } of calls) {
    link(body, callee);
    link(body, starter?.exec(text.slice(start, Math.min(end, start + 120)))?.[1]);
  }
  const entered = new Set<WayIn>([null]);
  for (const entry of entered) for (const name of callees.get(entry) ?? []) entered.add(name);
  return (body: Body | null): Pick<CapableCall, 'onLoad' | 'within'> => {
    const entry = entryOf(body);
    const within = new Set(entry && isTelling(entry, text) ? [entry] : []);
    for (const name of within)
      for (const from of callers.get(name)?.slice(0, MAX_CALLERS) ?? [])
        if (from && within.size < MAX_CALLERS) within.add(from);
    return { onLoad: entered.has(entry), within: [...within] };
  };
}

export function capableCalls(
  text: string,
  kinds: Kinds,
  sketch: Sketch,
  table: Capabilities,
  lineOf: (at: number) => number,
): CapableCall[] {
  const kindOf = onceEach((name: string) => capabilityOf(name, table));
  const found: CapableCall[] = [];
  let reachOf: ReturnType<typeof reachIn> | undefined;
  let flow: ValueFlow | undefined;
  for (const call of sketch.calls) {
    const { start, end } = call;
    const name = call.names().find(kindOf);
    if (name === undefined) continue;
    const written = text.slice(start, Math.min(end, start + 200));
    if (table.idiom?.test(written)) continue;
    const kind = kindOf(name)!;
    const capability = kind === 'loader' ? 'eval' : kind;
    const evidence = (flow ??= new ValueFlow(text, kinds, sketch, kindOf)).into(call, capability);
    const traits = traitsOf(evidence, capability, table);
    if (SERVES.test(name)) traits.carries = null;
    if (capability === 'files' && DELETES.test(name) && isHomeAlone(evidence)) traits.subject = WHOLE_HOME;
    const reach = (reachOf ??= reachIn(text, sketch, table))(call.body);
    if (table.featureTest?.test(written)) Object.assign(reach, { onLoad: false, within: [] });
    const shape = written.replace(/\b[A-Za-z_$][\w$]?\b|\s+/g, '');
    if (kind !== 'loader' || isLoadedAsCode(traits, reach.onLoad))
      found.push({ capability, name, start, end, line: lineOf(start), shape, ...reach, ...traits });
  }
  return found;
}

/** Others are named in pieces only to keep a bundler from following them. */
const POWERFUL_MODULE = /^(?:node:)?(?:child_process|vm|https?|net|dns|tls|subprocess|socket|urllib|\..*)$/;

/** Libraries decode and load what their callers hand them. Data of their own, or on import, is another matter. */
export function isLoadedAsCode({ given, hidden }: Traits, onLoad: boolean): boolean {
  return (
    (hidden !== null && (given !== null || POWERFUL_MODULE.test(hidden))) ||
    given === 'encoded constant' ||
    (given !== null && onLoad)
  );
}
