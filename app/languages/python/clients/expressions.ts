// Follows the expressions of a project's module back to the imports that they come from.
import { lineFinder } from '../../positions';
import { type Invocation, type Step, Usage } from '../../usage';
import { type TokenRun, isToken, nameAt, splitAt, stepOver, stringAt, textOfRun } from '../spans';
import { COLON, COMMA, DOT, EQUALS, NAME, OPEN, SQUARE, type Tokens } from '../tokenize';

/** The index of an access. Undefined for what comes from no import. */
export type Value = number | undefined;

export interface ClassFrame {
  /** Its base, and the class itself as a subclass of that. */
  base: Value;
  subclass: Value;
  /** What its methods set on `self`. */
  fields: Map<string, Value>;
}

export interface Frame {
  outer: Frame | null;
  /** A function gives the value when it is first asked for. */
  names: Map<string, Value | (() => Value)>;
  /** In a method. */
  self?: { name: string; of: ClassFrame };
}

export const KEYWORDS = new Set(
  'and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield None True False'.split(
    ' ',
  ),
);
export const LOADS_BY_NAME =
  /^(?:import_module|__import__|import_string|lazy_import|lazy_load|spec_from_file_location|iter_modules|walk_packages)$/;
const MAX_WILDCARDS = 8;

export class Expressions {
  readonly usage = new Usage();
  /** The code being read is ready for an import or an attribute to be missing. */
  guarded = false;
  private readonly lineAt: (at: number) => number;

  constructor(private readonly tokens: Tokens) {
    this.lineAt = lineFinder(tokens.text);
  }

  lineOf(token: number): number {
    return this.lineAt(this.tokens.starts[token]!);
  }

  step(of: Value, step: Step, token: number): Value {
    return of === undefined ? of : this.usage.add(step, of, this.lineOf(token), this.guarded);
  }

  private lookUp(name: string, start: Frame, token: number): Value[] {
    let frame: Frame | null = start;
    while (frame && !frame.names.has(name)) frame = frame.outer;
    if (!frame)
      return this.usage.stars
        .slice(-MAX_WILDCARDS)
        .map((star) => this.step(star, { kind: 'member', name, guessed: true }, token));
    const bound = frame.names.get(name);
    if (typeof bound === 'function') frame.names.set(name, bound());
    return [frame.names.get(name) as Value];
  }

  private callAt(open: number, frame: Frame, discarded: boolean): Invocation {
    const { tokens } = this;
    const call: Invocation = { positional: [], named: [], spread: false, constructs: false, discarded };
    const items = splitAt(tokens, COMMA, open + 1, tokens.partners[open]!);
    const hasLoop = (run: TokenRun) => this.localsOf(run, 'for').length > 0;
    for (const run of items.some(hasLoop) ? [{ first: open + 1, end: tokens.partners[open]! }] : items) {
      const isNamed = tokens.types[run.first + 1] === EQUALS;
      if (isNamed) call.named.push(nameAt(tokens, run.first));
      else if (/^\*\*?$/.test(textOfRun(tokens, run.first))) call.spread = true;
      else if (!call.spread) call.positional.push(null);
      this.read({ first: run.first + (isNamed ? 2 : 0), end: run.end }, frame);
    }
    return call;
  }

  /** Reads a name and all that is taken of it. Returns its value, and the token after it. */
  private chainAt(first: number, end: number, frame: Frame, isStatement: boolean): [Value, number] {
    const { tokens } = this;
    const name = nameAt(tokens, first);
    let method: Frame | null = frame;
    while (method && !method.self) method = method.outer;
    const holder = method?.self?.of;
    let [at, values] = [first + 1, [] as Value[]];
    const field = tokens.types[at] === DOT ? nameAt(tokens, at + 1) : '';
    if (name === 'super' && tokens.types[at] === OPEN) [at, values] = [stepOver(tokens, at), [holder?.base]];
    else if (name === method?.self?.name && holder!.fields.has(field))
      [at, values] = [at + 2, [holder!.fields.get(field)]];
    else values = this.lookUp(name, frame, first);
    const take = (step: Step, token: number) => (values = values.map((value) => this.step(value, step, token)));
    for (; at < end; at = stepOver(tokens, at)) {
      if (tokens.types[at] === DOT && tokens.types[at + 1] === NAME)
        take({ kind: 'member', name: nameAt(tokens, ++at) }, at);
      else if (tokens.types[at] === OPEN) {
        const module = tokens.partners[at] === at + 2 ? stringAt(tokens, at + 1) : undefined;
        const call = this.callAt(at, frame, isStatement && stepOver(tokens, at) === end);
        if (!LOADS_BY_NAME.test(nameAt(tokens, at - 1))) take({ kind: 'call', ...call }, at - 1);
        else if (module === undefined) this.usage.dynamic.push(this.lineOf(at));
        else values = [this.step(-1, { kind: 'import', module, loader: 'import' }, at)];
      } else if (tokens.types[at] === SQUARE) {
        this.read({ first: at + 1, end: tokens.partners[at]! }, frame);
        take({ kind: 'derived' }, at);
      } else break;
    }
    for (const value of values.slice(0, -1)) this.step(value, { kind: 'value' }, at - 1);
    return [values.at(-1), at];
  }

  /** The names that a comprehension or a lambda binds, outside brackets. */
  private localsOf({ first, end }: TokenRun, opener: 'for' | 'lambda'): string[] {
    const { tokens } = this;
    const names: string[] = [];
    for (let at = first; at < end; at = stepOver(tokens, at)) {
      if (!isToken(tokens, at, opener)) continue;
      while (++at < end && tokens.types[at] !== COLON && !isToken(tokens, at, 'in'))
        if (tokens.types[at] === NAME) names.push(nameAt(tokens, at));
    }
    return names;
  }

  /** `taken` says who gets the value of a run that is one chain: a name, nobody, or code that is not followed. */
  read(run: TokenRun, around: Frame, taken: 'bound' | 'dropped' | 'handed on' = 'handed on'): Value {
    const { tokens } = this;
    const locals = [...this.localsOf(run, 'for'), ...this.localsOf(run, 'lambda')];
    const frame =
      locals.length > 0 ? { outer: around, names: new Map(locals.map((name) => [name, undefined])) } : around;
    const first = isToken(tokens, run.first, 'await') ? run.first + 1 : run.first;
    for (let at = first; at < run.end;) {
      if (tokens.types[at] === NAME && tokens.types[at - 1] !== DOT && !KEYWORDS.has(nameAt(tokens, at))) {
        const [value, after] = this.chainAt(at, run.end, frame, taken === 'dropped' && at === first);
        if (taken === 'bound' && at === first && after === run.end) return value;
        if (value !== undefined && this.usage.accesses[value]!.kind !== 'call')
          this.step(value, { kind: 'value' }, after - 1);
        else if (after === at + 1) this.step(value, { kind: 'value' }, at);
        at = after;
      } else {
        if (tokens.partners[at]! > at) this.read({ first: at + 1, end: tokens.partners[at]! }, frame);
        at = stepOver(tokens, at);
      }
    }
    return undefined;
  }

  noteWords(): void {
    const { tokens, usage } = this;
    tokens.types.forEach((type, at) => {
      if (type === NAME && tokens.types[at - 1] === DOT) usage.members.add(nameAt(tokens, at));
      const text = stringAt(tokens, at);
      if (text !== undefined && !usage.strings.has(text)) usage.strings.set(text, this.lineOf(at));
    });
  }
}
