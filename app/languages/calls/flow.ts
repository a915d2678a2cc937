// Follows what is handed to a call back through a file's variables and functions. It is a quick guess, not a proof.
import { groupedBy } from '../../model/multimap';
import { oncePer } from '../../model/once';
import type { Kinds } from '../kinds';
import { type Extent, countUpTo } from '../positions';
import { type Stretch, codeWithWords, filledStrings, joinedRuns, stretchOf } from './constants';
import type { NamedValue, CallSite, Sketch } from './sketch';
import { type Capability, DELETES, INTERPRETER, SERVES } from './table';
import type { Evidence } from './traits';

/** These keep the work for one call small. */
const MAX_STRETCHES = 24;
const MAX_FOLLOWED = 30;
const MAX_FUNCTION_CHARACTERS = 1500;
/** How far from a call its result may still be filled in, or its variables be set. */
const NEAR = 1200;
const SMALL_FILE = 20_000;

/** A minifier reuses its short names, so in a large file they do not tell what is meant. */
export const isTelling = (name: string, text: string): boolean => name.length >= 3 || text.length < SMALL_FILE;

/** Methods that add to a request or a command. */
const FILLS =
  /^\s*[?!]?\.\s*(?:args?|write\w*|send\w*|end|body|json|form\w*|headers?|set\w*|add\w*|query|post|put|request|command|connect|open|print\w*|puts|append\w*|push\w*|extend|update|insert|uri|getOutputStream)\b/i;
const ASSIGNED_TO = /([\w$]{1,80})(?:, ?\w{1,20})? ?:?= ?(?:await |new \w{1,40}\()?$/;
const BLOCK_PARAMETER = /(?:\{|\bdo) ?\|(\w{1,80})\|/;
const WORD = /(?<![\w$])(?<![^.]\.)([A-Za-z_$][\w$]*)(?![\w$]|: |=[^=])(\s?\()?/g;
const INTERPOLATED = /\{(\w{1,80})/g;

/** Sorts a name's values when they are first asked for. Most never are. */
const sortedStartsOf = oncePer((list: NamedValue[]) =>
  list.sort((a, b) => a.start - b.start).map(({ start }) => start),
);

export class ValueFlow {
  private readonly starts: number[];
  private readonly bindings: Map<string, NamedValue[]>;
  private callers: Map<string | null, CallSite[]> | undefined;

  constructor(
    private readonly text: string,
    private readonly kinds: Kinds,
    private readonly sketch: Sketch,
    private readonly kindOf: (name: string) => string | undefined,
  ) {
    this.starts = sketch.calls.map(({ start }) => start);
    this.bindings = groupedBy(sketch.bindings(), ({ name }) => name);
  }

  private callsIn({ start, end }: Extent): CallSite[] {
    const first = countUpTo(this.starts, start - 1);
    return this.sketch.calls.slice(first, first + MAX_FOLLOWED).filter((call) => call.start < end);
  }

  private callsBefore({ start }: Extent): CallSite[] {
    const end = countUpTo(this.starts, start);
    return this.sketch.calls.slice(Math.max(0, end - MAX_FOLLOWED), end).filter((call) => call.start > start - NEAR);
  }

  /** The last few values that a name was given before a place, or else the one that the file gives it later. */
  private bindingsAt(name: string, at: number): NamedValue[] {
    const list = this.bindings.get(name) ?? [];
    const next = countUpTo(sortedStartsOf(list), at);
    const isMeant = ({ scope, end }: NamedValue) =>
      (!scope || (scope.start <= at && at < scope.end)) && (isTelling(name, this.text) || Math.abs(at - end) < NEAR);
    const earlier = list.slice(Math.max(0, next - 8), next).filter((each) => each.end <= at && isMeant(each));
    const inner = earlier.filter(({ scope }) => scope === earlier.at(-1)!.scope).slice(-3);
    return inner.length > 0 ? inner : list.slice(next, next + 2).filter((each) => !each.scope && isMeant(each));
  }

  /** What calls such as `request.write(data)` put into a variable. */
  private filling(name: string, calls: CallSite[]): CallSite[] {
    const after = ({ start }: CallSite) => this.text.slice(start + name.length, start + name.length + 60);
    return calls.filter((call) => this.text.startsWith(name, call.start) && FILLS.test(after(call)));
  }

  /** The calls that go on to fill in the result of one, in a chain or through a variable. */
  private sequels(call: CallSite): CallSite[] {
    const { text } = this;
    const chain = this.callsBefore(call).filter(({ start, end }) => start === call.start && end > call.end);
    const links = [call, ...chain.toSorted((a, b) => a.end - b.end)];
    const found = links.filter(
      (_, at) => at > 0 && FILLS.test(text.slice(links[at - 1]!.end, links[at - 1]!.end + 80)),
    );
    // Ruby hands a connection to the call's block.
    const block = BLOCK_PARAMETER.exec(text.slice(call.start, Math.min(call.end, call.start + 300)));
    const later = this.callsIn({
      start: block ? call.start + block.index : call.end,
      end: Math.min(call.end + NEAR, call.body?.end ?? Infinity),
    });
    const holderOf = ({ start, end }: CallSite) =>
      ASSIGNED_TO.exec(text.slice(Math.max(0, start - 130), start).replace(/\(\w+\) ?$/, ''))?.[1] ??
      /^ as (\w+)/.exec(text.slice(end, end + 80))?.[1];
    const holders = new Set([holderOf(call), block?.[1]]);
    for (const holder of holders) {
      for (const each of holder ? this.filling(holder, later) : []) {
        found.push(each);
        holders.add(holderOf(each));
      }
    }
    return found;
  }

  private constantAt(name: string, index: string | undefined, at: number): string | undefined {
    const binding = this.bindingsAt(name, at).at(-1);
    if (!binding || binding.isFunction) return undefined;
    const { strings, code } = stretchOf(this.text, this.kinds, binding);
    if (index !== undefined) return strings[Number(index)];
    return strings.length === 1 && !/\w/.test(code) ? strings[0] : undefined;
  }

  private isRequest = (call: CallSite) =>
    call.names().some((name) => this.kindOf(name) === 'network' && !SERVES.test(name));

  /** Whether its function makes a request and writes a file just before, and the call runs that file. */
  private runsDownload(call: CallSite, own: CallSite[]): boolean {
    const textOf = ({ start, end }: Extent) => this.text.slice(start, Math.min(end, start + 200));
    const earlier = this.callsBefore(call).filter(({ start, body }) => start < call.start && body === call.body);
    if (!earlier.some(this.isRequest)) return false;
    const written = earlier.flatMap((each) => {
      const [name = ''] = each.names();
      const isWrite = this.kindOf(name) === 'files' && !DELETES.test(name);
      return (
        (/urlretrieve$|^Files\.copy$/.test(name) ? each.values()[1] : isWrite ? each.values()[0] : undefined) ?? []
      );
    });
    const wordsIn = (extent: Extent) => textOf(extent).split(/[\s[\](),&]+/);
    const words = own.flatMap((each) => each.values().flatMap(wordsIn)).filter(Boolean);
    // The file is the program itself, or the script of an interpreter.
    const program = words.slice(0, INTERPRETER.test(words[0] ?? '') ? 2 : 1);
    return written.some((file) =>
      program.some((word) => word.replace(/\.toString$/, '') === textOf(file).replace(/^&/, '')),
    );
  }

  into(call: CallSite, capability: Capability): Evidence {
    const own = capability === 'network' || capability === 'process' ? [call, ...this.sequels(call)] : [call];
    // Later arguments are options and scopes, which say nothing about what runs.
    const takesAll = capability === 'network' || call.names()[0] === 'Function';
    const isData = (value: Extent) =>
      !/^(?:env|cwd|shell|std\w+) ?=|^\{/.test(this.text.slice(value.start, value.start + 9));
    const given = own.flatMap((each) => (capability === 'process' ? each.values().filter(isData) : each.values()));
    const pending = given
      .slice(0, takesAll || capability === 'process' ? MAX_STRETCHES : 2)
      .map((extent) => ({ extent, isDirect: true }));
    const first = given[0];
    const seen = new Set<Extent>();
    const follow = (extent: Extent, isDirect: boolean) => {
      if (!seen.has(extent) && pending.length < MAX_STRETCHES) pending.push({ extent, isDirect });
      seen.add(extent);
    };
    const evidence: Evidence = {
      direct: '',
      code: '',
      strings: [],
      runs: [],
      subject: '',
      isDownloaded: false,
      isDropped: capability !== 'network' && capability !== 'files' && this.runsDownload(call, own),
    };
    let hasParameter = false;
    for (const { extent, isDirect } of pending) {
      const stretch = stretchOf(this.text, this.kinds, extent);
      const calls = this.callsIn(extent);
      const code = `${codeWithWords(stretch)} ${calls.map((each) => `${each.names()[0] ?? ''}(`).join(' ')}\n`;
      evidence.code += code;
      if (isDirect) evidence.direct += code;
      if (extent === first) evidence.subject = stretch.strings[0] ?? '';
      const constantOf = (name: string, index?: string) => this.constantAt(name, index, extent.start);
      evidence.strings.push(
        ...stretch.strings,
        ...(capability === 'network' ? filledStrings(stretch, constantOf) : []),
      );
      evidence.runs.push(...joinedRuns(stretch, constantOf));
      evidence.isDownloaded ||= calls.some(this.isRequest);
      for (const [name, isCalled] of namesIn(stretch)) {
        const bindings = this.bindingsAt(name, extent.start);
        for (const binding of bindings) {
          if (!binding.isFunction) follow(binding, isDirect);
          else if (isCalled && binding.end - binding.start < MAX_FUNCTION_CHARACTERS) follow(binding, false);
        }
        for (const each of bindings.length > 0 ? this.filling(name, this.callsBefore(extent)) : [])
          if (each.end <= extent.start) for (const value of each.values()) follow(value, isDirect);
        if (hasParameter || bindings.length > 0 || !this.isParameter(name, call)) continue;
        hasParameter = true;
        this.callers ??= groupedBy(this.sketch.calls, ({ callee }) => callee);
        for (const caller of this.callers.get(call.body!.name)?.slice(0, 3) ?? [])
          for (const value of caller.values()) follow(value, false);
      }
    }
    // The answer of a request often arrives in a callback, or at the end of a chain.
    const around = this.callsBefore(call).filter(({ end }) => end >= call.end);
    evidence.isDownloaded ||=
      capability === 'eval' &&
      this.callsBefore(call).some((each) => around.some(({ start }) => start === each.start) && this.isRequest(each));
    return evidence;
  }

  private isParameter(name: string, { body }: CallSite): boolean {
    if (!body?.name || !isTelling(body.name, this.text)) return false;
    const header = /\(([^)]*)/.exec(this.text.slice(body.start, body.start + 200))?.[1] ?? '';
    return header.split(/[^\w$]+/).includes(name);
  }
}

/** Each name that a stretch reads, and whether it is called. */
function namesIn({ code, strings }: Stretch): [string, boolean][] {
  const names = new Map<string, boolean>();
  for (const [, name, bracket] of code.matchAll(WORD)) names.set(name!, bracket !== undefined);
  for (const string of strings) for (const [, name] of string.matchAll(INTERPOLATED)) names.set(name!, false);
  return [...names].slice(0, MAX_FOLLOWED);
}
