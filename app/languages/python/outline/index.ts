import type { LineOf } from '../../positions';
import { isBareString } from '../docstrings';
import { type TokenRun, dottedEnd, isToken, joinedNames, nameAt, splitAt, stringAt, textOfRun } from '../spans';
import { type Statement, annotatedOf, basesOf, eachStatement, headerOf, importsIn } from '../statements';
import { isForCheckers } from '../structure';
import { AT, COMMA, DOT, EQUALS, NAME, OPEN, SQUARE, type Tokens } from '../tokenize';
import { madeAtRunTime } from './dynamic';
import {
  type Binding,
  type Meaning,
  type Namespace,
  type Overloads,
  type WrittenFunction,
  type WrittenParameter,
  packFunction,
  packNamespace,
} from './model';

const NOTICE = '.. deprecated::';
const DEPRECATES = /^@[\w.]*deprecat/i;
const OF_A_PARAMETER = /^@[\w.]*(?:param|arg|keyword|positional|option|alias|renam)/i;

/** A notice among the parameters is about one of them. */
function docstringDeprecates(tokens: Tokens, { first }: Statement): boolean {
  const written = textOfRun(tokens, first);
  if (!written.includes(NOTICE)) return false;
  const column = tokens.starts[first]! - tokens.text.lastIndexOf('\n', tokens.starts[first]) - 1;
  const before = written.slice(0, written.indexOf(NOTICE));
  return written.includes(`\n${' '.repeat(column)}${NOTICE}`) && !/^[ \t]*(?:Parameters$|:param )/m.test(before);
}

function deprecates(tokens: Tokens, statement: Statement): boolean {
  if (isBareString(tokens, statement)) return docstringDeprecates(tokens, statement);
  const { first, end, body } = statement;
  if (body || (tokens.types[first + 1] !== DOT && tokens.types[first + 1] !== OPEN)) return false;
  const written = textOfRun(tokens, first, end);
  return /^[\w.]*warn\(/.test(written) && /DeprecationWarning|RemovedIn\w{1,40}Warning/.test(written);
}

function isDeprecated(tokens: Tokens, { body }: Statement, decorators: readonly string[]): boolean {
  if (decorators.some((decorator) => DEPRECATES.test(decorator) && !OF_A_PARAMETER.test(decorator))) return true;
  // Only a statement of the body itself counts: a warning within an `if` is about one way to call it.
  for (let at = 0; at < 4 && at < body!.length; at++) if (deprecates(tokens, body![at]!)) return true;
  return false;
}

/** Any other decorator of a class can add any member. */
const ADDS_NOTHING =
  /dataclass|^@(?:attrs?\.)?(?:define|frozen|mutable)\b|final|total_ordering|deprecated|runtime_checkable|register$/;
/** A class's JSON is escaped once more for each class around it. */
const MAX_NESTED_CLASSES = 6;
const MAX_FIELD_TEXT = 400;
const A_VALUE: Meaning = { kind: 'value', annotation: null };

interface ModuleText {
  tokens: Tokens;
  lineOf(token: number): number;
  isStub: boolean;
}

function namesSelf(tokens: Tokens, { first, end }: Statement): boolean {
  for (let at = first + 1; at < end; at++) if (tokens.types[at] === DOT && isToken(tokens, at - 1, 'self')) return true;
  return false;
}

const isOverload = ({ decorators }: WrittenFunction) =>
  decorators.some((each) => each.endsWith('overload') && /\boverload$/.test(each));

/** Collects what one module or class binds. */
class Binder {
  private readonly bindings = new Map<string, Binding>();
  /** They are packed once no further overload can follow. */
  private readonly functions = new Map<Meaning, Overloads>();
  private readonly stars: string[] = [];
  private all: Set<string> | null = null;
  private readonly tokens: Tokens;

  constructor(
    private readonly file: ModuleText,
    private readonly firstLine: number,
    private readonly depth: number,
  ) {
    this.tokens = file.tokens;
  }

  private written(run: TokenRun | null): string | null {
    return run && textOfRun(this.tokens, run.first, run.end);
  }

  private bind(name: string, token: number, meaning: Meaning, incidental: boolean): void {
    const earlier = this.bindings.get(name);
    // A later assignment to a name that is defined already says less than the first.
    if (
      earlier &&
      !earlier.incidental &&
      (incidental || (meaning.kind === 'value' && earlier.meaning.kind !== 'import'))
    )
      return;
    this.bindings.set(name, { line: this.file.lineOf(token) - this.firstLine, incidental, meaning });
  }

  private readImport(statement: Statement, incidental: boolean): void {
    for (const { from, name, alias, token } of importsIn(this.tokens, statement)) {
      const root = name.includes('.') ? name.slice(0, name.indexOf('.')) : name;
      const module = from ?? (alias ? name : root);
      const meaning: Meaning = {
        kind: 'import',
        from: module,
        name: from === null ? null : name,
        reexported: alias === name,
      };
      if (name === '*') this.stars.push(from ?? '');
      else if (from !== '__future__') this.bind(alias ?? root, token, meaning, incidental);
    }
  }

  private readAll({ first, end }: Statement): void {
    const { tokens } = this;
    const names: string[] = [];
    let isComputed = false;
    for (let at = first + 1; at < end; at++) {
      const name = stringAt(tokens, at);
      if (name !== undefined) names.push(name);
      isComputed ||= tokens.types[at] === NAME && /^(?:for|__all__|dir)$/.test(textOfRun(tokens, at));
    }
    if (isToken(tokens, first + 2, 'remove')) for (const name of names) this.all?.delete(name);
    // Made by a comprehension or from other modules' lists, it tells too little to go by.
    else if (isComputed) this.all = null;
    else if (this.all || /^[:=]$/.test(textOfRun(tokens, first + 1))) {
      this.all ??= new Set();
      for (const name of names) this.all.add(name);
    }
  }

  /** The names, and the attributes of `self`, that an assignment sets. */
  private targetsOf({ first, end }: Statement): { token: number; ofSelf: boolean }[] {
    const { tokens } = this;
    const parts = splitAt(tokens, EQUALS, first, end);
    const { target, annotation } = annotatedOf(tokens, { first, end: parts[0]?.end ?? end });
    const pending = annotation ? [target] : parts.slice(0, -1).toReversed();
    const targets = [];
    for (let run = pending.pop(); run; run = pending.pop()) {
      const items = splitAt(tokens, COMMA, run.first, run.end);
      const at = isToken(tokens, run.first, '*') ? run.first + 1 : run.first;
      const isGroup = (tokens.types[at] === OPEN || tokens.types[at] === SQUARE) && tokens.partners[at] === run.end - 1;
      if (items.length > 1 || items[0]?.end !== run.end) for (const item of items.toReversed()) pending.push(item);
      else if (isGroup) pending.push({ first: at + 1, end: run.end - 1 });
      else if (run.end === at + 1 && tokens.types[at] === NAME) targets.push({ token: at, ofSelf: false });
      else if (run.end === at + 3 && isToken(tokens, at, 'self') && tokens.types[at + 1] === DOT)
        targets.push({ token: at + 2, ofSelf: true });
    }
    return targets;
  }

  private readAssignment(statement: Statement, incidental: boolean): void {
    const { tokens } = this;
    const targets = this.targetsOf(statement).filter(({ ofSelf }) => !ofSelf);
    if (targets.length === 0) return;
    const value = splitAt(tokens, EQUALS, statement.first, statement.end).slice(1).at(-1);
    const isAlias = value && dottedEnd(tokens, value.first, value.end) === value.end;
    const alias = isAlias ? joinedNames(tokens, value.first, value.end) : '';
    const meaning: Meaning = { kind: 'value', annotation: this.written(annotatedOf(tokens, statement).annotation) };
    if (alias && !/^(?:None|True|False)$/.test(alias)) meaning.alias = alias;
    if (value && meaning.annotation && this.depth > 0) meaning.assigned = this.written(value)!.slice(0, MAX_FIELD_TEXT);
    for (const { token } of targets) {
      const isWhole = tokens.types[token - 1] !== COMMA && tokens.types[token + 1] !== COMMA;
      this.bind(nameAt(tokens, token), token, isWhole ? meaning : A_VALUE, incidental);
    }
  }

  private readFunction(statement: Statement, decorators: string[], incidental: boolean): void {
    const { tokens, file } = this;
    const name = nameAt(tokens, statement.first + 1);
    const line = file.lineOf(statement.first);
    const earlier = this.bindings.get(name);
    // A property's setter says less than its getter.
    if (earlier && decorators.some((decorator) => /\.(?:setter|deleter)$/.test(decorator))) return;
    const { items, returns } = headerOf(tokens, statement);
    const parameters = items.map((item): WrittenParameter => {
      const { target, annotation, value } = annotatedOf(tokens, item);
      const own = joinedNames(tokens, target.first, target.end);
      return [own, file.lineOf(item.first) - line, this.written(annotation), this.written(value)];
    });
    const written: WrittenFunction = { line: 0, decorators, parameters, returns: this.written(returns) };
    const siblings = earlier && isOverload(written) && this.functions.get(earlier.meaning)?.overloads;
    if (siblings && isOverload(siblings[0]!)) {
      siblings.push({ ...written, line: line - this.firstLine - earlier.line });
    } else {
      const meaning: Meaning = { kind: 'function', packed: '' };
      this.functions.set(meaning, { overloads: [written], deprecated: isDeprecated(tokens, statement, decorators) });
      this.bind(name, statement.first, meaning, incidental);
    }
  }

  private readAttributes(method: Statement): void {
    const { tokens } = this;
    const incidental = !isToken(tokens, method.first + 1, '__init__');
    eachStatement(method.body!, undefined, (statement) => {
      if (statement.body || !namesSelf(tokens, statement) || statement.word === 'return') return;
      for (const { token, ofSelf } of this.targetsOf(statement)) {
        const name = ofSelf && nameAt(tokens, token);
        if (name && (this.bindings.get(name)?.incidental ?? true)) this.bind(name, token, A_VALUE, incidental);
      }
    });
  }

  private readClass(statement: Statement, decorators: string[], incidental: boolean): void {
    const { tokens, file } = this;
    const inner = new Binder(file, file.lineOf(statement.first), this.depth + 1);
    const isRead = this.depth < MAX_NESTED_CLASSES;
    const namespace = inner.namespaceOf(isRead ? statement.body! : []);
    if (!isRead || decorators.some((decorator) => !ADDS_NOTHING.test(decorator))) namespace.makes = 'any';
    const bases = basesOf(tokens, statement);
    const deprecated = isDeprecated(tokens, statement, decorators);
    const body = packNamespace(namespace, [bases, decorators, deprecated]);
    const { first } = statement;
    this.bind(nameAt(tokens, first + 1), first, { kind: 'class', bases, decorators, body, deprecated }, incidental);
  }

  private readBlock(body: readonly Statement[], incidental: boolean): void {
    const { tokens } = this;
    let decorators: string[] = [];
    for (const statement of body) {
      const { word, first, end } = statement;
      if (tokens.types[first] === AT) {
        decorators.push(`@${textOfRun(tokens, first + 1, end)}`);
        continue;
      }
      if (!statement.body) {
        if (word === 'import' || word === 'from') this.readImport(statement, incidental);
        else if (word === '__all__') this.readAll(statement);
        else if (word === 'del')
          for (const run of splitAt(tokens, COMMA, first + 1, end)) this.bindings.delete(this.written(run)!);
        else if (word === 'type' && first + 1 < end && tokens.types[first + 1] === NAME)
          this.bind(nameAt(tokens, first + 1), first, A_VALUE, incidental);
        else this.readAssignment(statement, incidental);
      } else if (word === 'def') this.readFunction(statement, decorators, incidental);
      else if (word === 'class') this.readClass(statement, decorators, incidental);
      else {
        const condition = textOfRun(tokens, first + 1, end);
        const isPassing = word === 'for' || word === 'while' || (isForCheckers(tokens, statement) && !this.file.isStub);
        if (!condition.includes('__main__')) this.readBlock(statement.body, incidental || isPassing);
      }
      decorators = [];
    }
  }

  namespaceOf(body: readonly Statement[]): Namespace {
    const isClass = this.depth > 0;
    this.readBlock(body, false);
    this.functions.forEach((overloads, meaning) =>
      Object.assign(meaning, { packed: packFunction(overloads, isClass) }),
    );
    if (isClass)
      for (const statement of body) if (statement.word === 'def' && statement.body) this.readAttributes(statement);
    const makes = this.tokens.faulty ? 'any' : madeAtRunTime(this.tokens, body, isClass);
    return { bindings: [...this.bindings], stars: this.stars, all: this.all && [...this.all], makes };
  }
}

export function outlineOfModule(
  tokens: Tokens,
  statements: readonly Statement[],
  lineAt: LineOf,
  isStub: boolean,
): Namespace {
  return new Binder({ tokens, lineOf: (token) => lineAt(tokens.starts[token]!), isStub }, 0, 0).namespaceOf(statements);
}
