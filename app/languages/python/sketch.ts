// Finds a file's calls, and resolves their names to where they come from: `sp.run` to `subprocess.run`.
import type { NamedValue, Body, CallSite, Sketch } from '../calls/sketch';
import { type TokenRun, extentOfRun, isToken, nameAt, seek, splitAt, stepOver, stringAt, textOfRun } from './spans';
import { type Statement, annotatedOf, eachStatement, importsIn } from './statements';
import { CLOSE, COMMA, DOT, EQUALS, NAME, OPEN, SQUARE, SQUARE_END, type Tokens } from './tokenize';

const MAX_DEPTH = 12;
/** The most names and brackets in a callee. */
const MAX_LINKS = 24;
const BUILTINS = /^(?:builtins|__builtins__)\./;
const LOADERS = /^(?:__import__|importlib\.import_module)$/;
const C_LIBRARY = /^ctypes\.(?:CDLL|cdll\.LoadLibrary)$/;
/** These act on the path that they are called on. */
const PATH_METHOD = /^write_(?:text|bytes)$/;
const MAIN_GUARD = /(?:^|\band\s?)(?:__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)$/;
const KEYWORDS = new Set(
  'and as assert await del elif else except for from if import in is lambda not or raise return while with yield'.split(
    ' ',
  ),
);

const argumentsAt = (tokens: Tokens, open: number) => splitAt(tokens, COMMA, open + 1, tokens.partners[open]!);

/** A string, which may be written as a sum of strings. */
function sumOfRun(tokens: Tokens, run: TokenRun | undefined): string | undefined {
  if (!run || run.end - run.first > MAX_LINKS) return undefined;
  const pieces = Array.from({ length: run.end - run.first }, (_, at) => run.first + at).map((first) =>
    isToken(tokens, first, '+') ? '' : stringAt(tokens, first),
  );
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

class Names {
  /** For each local name: the full name that an import gave it, or the expression last assigned to it. */
  readonly bound = new Map<string, string | TokenRun>();
  readonly starred: string[] = [];
  /** Defined in the file, and so not the built-in of that name. */
  readonly own = new Set<string>();

  constructor(private readonly tokens: Tokens) {}

  read(statement: Statement): void {
    const { tokens } = this;
    for (const { from, name, alias } of importsIn(tokens, statement)) {
      if (name !== '*') this.bound.set(alias ?? name, from === null ? name : `${from}.${name}`);
      else if (this.starred.length < MAX_LINKS) this.starred.push(from!);
    }
    if (statement.body || !statement.word) return;
    const { target, value } = annotatedOf(tokens, statement);
    if (value && target.end === target.first + 1) this.bound.set(nameAt(tokens, target.first), value);
  }

  private resolveName(name: string, depth: number): string | undefined {
    const binding = this.bound.get(name);
    if (binding === undefined) return this.own.has(name) ? undefined : name;
    return typeof binding === 'string' ? binding : this.resolve(binding, depth + 1);
  }

  resolve(run: TokenRun | undefined, depth: number): string | undefined {
    const { tokens } = this;
    if (!run || depth > MAX_DEPTH) return undefined;
    const { first, end } = run;
    let name: string | undefined;
    if (tokens.types[first] === NAME) name = this.resolveName(nameAt(tokens, first), depth);
    else if (tokens.types[first] === OPEN)
      name = this.resolve({ first: first + 1, end: tokens.partners[first]! }, depth + 1);
    let followed = false;
    for (let at = stepOver(tokens, first), links = 0; at < end && name !== undefined; at = stepOver(tokens, at)) {
      if (++links > MAX_LINKS) return undefined;
      if (tokens.types[at] === DOT) name += `.${nameAt(tokens, ++at)}`;
      else if (tokens.types[at] !== OPEN) return undefined;
      else if (LOADERS.test(name.replace(BUILTINS, ''))) name = sumOfRun(tokens, argumentsAt(tokens, at)[0]);
      else if (C_LIBRARY.test(name)) name = 'ctypes';
      else if (name === 'getattr' && !followed) {
        followed = true;
        const [holder, member] = argumentsAt(tokens, at);
        const key = sumOfRun(tokens, member);
        name = key && this.resolve(holder, depth + 3)?.concat('.', key);
      } else return undefined;
    }
    return name;
  }
}

/** The first token of what the bracket at `open` calls; `open` itself if it calls nothing. */
function calleeStart(tokens: Tokens, open: number, first: number): number {
  let start = open;
  for (let links = 0; start > first && links < MAX_LINKS; links++) {
    const type = tokens.types[start - 1];
    if (type === CLOSE || type === SQUARE_END) start = tokens.partners[start - 1]!;
    else if (type !== NAME || KEYWORDS.has(textOfRun(tokens, start - 1))) break;
    else if (tokens.types[start - 2] === DOT) start -= 2;
    else return start - 1;
  }
  return tokens.types[start] === SQUARE ? open : start;
}

function lambdaBody(tokens: Tokens, at: number, { first, end }: Statement, outer: Body | null): Body {
  const isCalled = tokens.types[at - 1] === OPEN && tokens.types[tokens.partners[at - 1]! + 1] === OPEN;
  const name = at === first + 2 && tokens.types[at - 1] === EQUALS ? nameAt(tokens, first) : '';
  return {
    ...extentOfRun(tokens, { first: at, end }),
    outer,
    runs: isCalled ? 'at-once' : name ? 'by-name' : 'never',
    name,
  };
}

/** The first name that an assignment, a `with` or a `for` sets, and the tokens of its value. */
function boundBy(tokens: Tokens, statement: Statement): [name: number, value: TokenRun] | null {
  const { word, first, end, body } = statement;
  if (word === 'with' && isToken(tokens, end - 2, 'as')) return [end - 1, { first: first + 1, end: end - 2 }];
  if (word === 'for' && first + 3 < end) return [first + 1, { first: first + 3, end }];
  if (body || !word || word === 'self') return null;
  const value = isToken(tokens, first + 1, '+=') ? { first: first + 2, end } : annotatedOf(tokens, statement).value;
  return value && [first, value];
}

export function sketchOfStatements(tokens: Tokens, statements: readonly Statement[]): Sketch {
  const { types, partners, starts, ends } = tokens;
  const names = new Names(tokens);
  const calls: CallSite[] = [];
  const bindings: NamedValue[] = [];
  const isValue = (run: TokenRun) => !isToken(tokens, run.first, 'lambda');

  function addCall(start: number, open: number, body: Body | null): void {
    const isOnPath = () => types[open - 2] === DOT && open - 2 > start && PATH_METHOD.test(textOfRun(tokens, open - 1));
    calls.push({
      start: starts[start]!,
      end: ends[partners[open]!]!,
      body,
      callee: open === start + 1 ? nameAt(tokens, start) : null,
      names() {
        const key =
          types[open - 1] === SQUARE_END && sumOfRun(tokens, { first: partners[open - 1]! + 1, end: open - 1 });
        if (key && /^(?:exec|eval)$/.test(key) && textOfRun(tokens, start, open).includes('builtins')) return [key];
        if (isOnPath()) return [`Path.${textOfRun(tokens, open - 1)}`];
        const name = names.resolve({ first: start, end: open }, 0)?.replace(BUILTINS, '');
        return name === undefined ? [] : [name, ...names.starred.map((module) => `${module}.${name}`)];
      },
      values: () =>
        [...(isOnPath() ? [{ first: start, end: open - 2 }] : []), ...argumentsAt(tokens, open)]
          .filter(isValue)
          .map((run) => extentOfRun(tokens, run)),
    });
  }

  function readCalls(statement: Statement, first: number, around: Body | null): void {
    // The brackets and lambdas that are open, innermost last.
    const open = [{ end: statement.end, body: around, isLambda: false }];
    for (let at = first; at < statement.end; at++) {
      while (open.at(-1)!.end <= at) open.pop();
      const { end, body, isLambda } = open.at(-1)!;
      if (types[at] === NAME && !isLambda && isToken(tokens, at, 'lambda'))
        open.push({ end: seek(tokens, COMMA, at, end), body: lambdaBody(tokens, at, statement, body), isLambda: true });
      if (partners[at]! > at) open.push({ end: partners[at]!, body, isLambda: false });
      const start = types[at] === OPEN ? calleeStart(tokens, at, first) : at;
      if (start < at) addCall(start, at, body);
    }
  }

  eachStatement(statements, { body: null as Body | null, inClass: '' }, (statement, { body, inClass }) => {
    const { word, first, end } = statement;
    names.read(statement);
    readCalls(statement, word === 'def' || word === 'class' ? first + 2 : first, body);
    // A decorator is called, even without brackets.
    if (end === first + 2 && isToken(tokens, first, '@')) {
      const callee = nameAt(tokens, first + 1);
      calls.push({ ...extentOfRun(tokens, statement), body, callee, names: () => [], values: () => [] });
    }
    const [target, value] = boundBy(tokens, statement) ?? [];
    if (value)
      bindings.push({
        ...extentOfRun(tokens, value),
        name: nameAt(tokens, target!),
        scope: body,
        isFunction: !isValue(value),
      });
    const whole = extentOfRun(tokens, { first, end: statement.after });
    if (word === 'def') {
      const name = nameAt(tokens, first + 1);
      if (!inClass) names.own.add(name);
      if (!inClass) bindings.push({ ...whole, name, scope: body, isFunction: true });
      const isConstructor = inClass !== '' && /^__(?:init|new)__$/.test(name);
      const runs = inClass && !isConstructor ? 'never' : 'by-name';
      return { body: { ...whole, outer: body, runs, name: isConstructor ? inClass : name } as Body, inClass: '' };
    }
    const isGuarded = word === 'if' && MAIN_GUARD.test(textOfRun(tokens, first + 1, end));
    return {
      body: isGuarded ? ({ ...whole, outer: body, runs: 'never', name: '' } as Body) : body,
      inClass: word === 'class' ? nameAt(tokens, first + 1) : inClass,
    };
  });
  return { calls: calls.sort((a, b) => a.start - b.start), bindings: () => bindings };
}
