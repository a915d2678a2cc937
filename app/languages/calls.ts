// Finds the calls that have a capability, in the sketch that any language's reader draws.
import { type Kinds, contextOf } from './kinds';
import { type Extent, countUpTo } from './positions';

export const CAPABILITIES = ['process', 'eval', 'network'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** A language's table. */
export interface Capabilities {
  /** `hint` is a quick test of a file's text; `callee` tests a call's full name. */
  calls: Record<Capability, { hint: RegExp; callee: RegExp }>;
  /** Finds, with the `g` flag, what decodes or decompresses, in a text or in a full name with its bracket. */
  decoder: RegExp;
  /** Tests the text of a call that only looks as if it had a capability. */
  idiom?: RegExp;
}

/** A function, or a block that loading the file does not enter. */
export interface Body {
  outer: Body | null;
  /** `at-once` is whenever the body around it runs; `by-name` is when one that runs calls `name`. */
  runs: 'at-once' | 'by-name' | 'never';
  name: string;
}

export interface CallSite extends Extent {
  body: Body | null;
  /** The callee, if it is a bare name. */
  callee: string | null;
  /** Every full name that the callee may stand for, such as `child_process.exec` for `cp.exec`. */
  names(): string[];
  /** The arguments that are neither a function nor a plain string. */
  values(): Extent[];
}

export interface Sketch {
  /** In the order of their starts. */
  calls: CallSite[];
  /** The value last assigned to a name, unless it is a function or a plain string. */
  assigned(name: string): Extent | undefined;
}

export interface CapableCall extends Extent {
  capability: Capability;
  /** Its full name. */
  name: string;
  line: number;
  /** Loading the file is enough to reach it. */
  onLoad: boolean;
  /** What it is given has been decoded or decompressed. */
  takesDecoded: boolean;
}

const MAX_HOPS = 4;
/** How many calls and names of one value are looked at, and how many assignments are followed. */
const MAX_FOLLOWED = 20;
const MAX_VALUE_CHARACTERS = 2000;
/** A minifier reuses its short names, so from afar they do not tell what is meant. */
const MIN_NAME = 3;
const NEAR = 500;

export function hintsAt(text: string, { calls }: Capabilities, wanted: readonly Capability[] = CAPABILITIES): boolean {
  return wanted.some((capability) => calls[capability].hint.test(text));
}

/** Returns a test of whether a body runs when its file is loaded: at the top level, or called from there. */
function loadTest({ calls }: Sketch): (body: Body | null) => boolean {
  const called = new Set<string>();
  const runs = (body: Body | null): boolean => {
    let outer = body;
    while (outer?.runs === 'at-once') outer = outer.outer;
    return outer === null || (outer.runs === 'by-name' && called.has(outer.name));
  };
  const bare = calls.filter(({ callee }) => callee !== null && callee.length >= MIN_NAME);
  for (let hop = 0; hop < MAX_HOPS; hop++)
    for (const { callee } of bare.filter(({ body }) => runs(body))) called.add(callee!);
  return runs;
}

/** Returns a test of whether a value comes out of a decoder, at once or through variables. */
function decodingTest(text: string, kinds: Kinds, sketch: Sketch, decoder: RegExp): (value: Extent) => boolean {
  const isCode = (at: number) => contextOf(kinds[at]!) === 'code';
  const places = [...text.matchAll(decoder)].flatMap(({ index, 0: match }) =>
    isCode(index) || isCode(index + match.length - 1) ? [index] : [],
  );
  const starts = sketch.calls.map(({ start }) => start);
  function isDecoded({ start, end }: Extent, seen: Set<string>): boolean {
    const first = countUpTo(starts, start - 1);
    const calls = sketch.calls.slice(first, first + MAX_FOLLOWED).filter((call) => call.start < end);
    const decodes = (call: CallSite) =>
      countUpTo(places, call.end - 1) > countUpTo(places, call.start - 1) ||
      `${call.names()[0] ?? ''}(`.search(decoder) >= 0;
    if (calls.some(decodes)) return true;
    const words = [...text.slice(start, Math.min(end, start + MAX_VALUE_CHARACTERS)).matchAll(/(?<![\w$.])[\w$]+/g)];
    return words
      .filter(({ index }) => isCode(start + index))
      .slice(0, MAX_FOLLOWED)
      .some(({ index, 0: name }) => {
        const value = sketch.assigned(name);
        if (!value || seen.size > MAX_FOLLOWED || seen.has(name)) return false;
        return (
          (name.length >= MIN_NAME || Math.abs(value.end - start - index) < NEAR) && isDecoded(value, seen.add(name))
        );
      });
  }
  return (value) => places.length > 0 && isDecoded(value, new Set());
}

export function capableCalls(
  text: string,
  kinds: Kinds,
  sketch: Sketch,
  table: Capabilities,
  lineOf: (at: number) => number,
): CapableCall[] {
  const known = new Map<string, Capability | undefined>();
  const capabilityOf = (name: string) => {
    if (!known.has(name))
      known.set(
        name,
        CAPABILITIES.find((each) => table.calls[each].callee.test(name)),
      );
    return known.get(name);
  };
  const found: CapableCall[] = [];
  let runsOnLoad: ReturnType<typeof loadTest> | undefined;
  let isDecoded: ReturnType<typeof decodingTest> | undefined;
  for (const call of sketch.calls) {
    const { start, end } = call;
    const name = call.names().find(capabilityOf);
    if (name === undefined || table.idiom?.test(text.slice(start, end))) continue;
    const capability = capabilityOf(name)!;
    const onLoad = (runsOnLoad ??= loadTest(sketch))(call.body);
    const values = capability === 'network' ? [] : call.values().slice(0, name === 'Function' ? MAX_FOLLOWED : 2);
    const takesDecoded = values.some((value) =>
      (isDecoded ??= decodingTest(text, kinds, sketch, table.decoder))(value),
    );
    found.push({ capability, name, start, end, line: lineOf(start), onLoad, takesDecoded });
  }
  return found;
}
