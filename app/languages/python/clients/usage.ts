// What a project's module imports, does with it, and passes on.
import { NO_PARSE, type Unread } from '../../language';
import { type Clients, type Usage, spelling } from '../../usage';
import { type TokenRun, dottedEnd, isToken, nameAt, splitAt, stepOver, textOfRun } from '../spans';
import { type Statement, annotatedOf, eachStatement, headerOf, importsIn, statementsOf } from '../statements';
import { AT, COMMA, DOT, EQUALS, NAME, SQUARE, type Tokens, tokenize } from '../tokenize';
import { type ClassFrame, Expressions, type Frame, KEYWORDS, type Value } from './expressions';

const CATCHES_LOSS = /\b(?:Import|ModuleNotFound|Attribute)Error\b/;
const TESTS_FOR_LOSS = /\bhasattr\(|version/i;

class ModuleReader {
  readonly expressions: Expressions;
  /** A function's body is read once the names around it are all bound. */
  readonly waiting: (() => void)[] = [];

  constructor(private readonly tokens: Tokens) {
    this.expressions = new Expressions(tokens);
  }

  private readImport(statement: Statement, frame: Frame): void {
    const { expressions } = this;
    const load = (module: string, token: number) =>
      expressions.step(-1, { kind: 'import', module, loader: 'import' }, token)!;
    let source: number | undefined;
    for (const { from, name, alias, token } of importsIn(this.tokens, statement)) {
      if (from === null) {
        const [module, root] = [load(name, token), name.split('.')[0]!];
        frame.names.set(alias ?? root, alias || root === name ? module : () => load(root, token));
      } else if (name === '*') expressions.usage.stars.push(load(from, token));
      else
        frame.names.set(
          alias ?? name,
          expressions.step((source ??= load(from, statement.first)), { kind: 'member', name }, token),
        );
    }
  }

  /** An instance of the class that an annotation names, past `Optional[…]` and `| None`. */
  private annotated(annotation: TokenRun | null, frame: Frame): Value {
    const { tokens, expressions } = this;
    if (!annotation) return undefined;
    let [first, end] = [annotation.first, dottedEnd(tokens, annotation.first, annotation.end)];
    if (isToken(tokens, end - 1, 'Optional') && tokens.types[end] === SQUARE)
      [first, end] = [end + 1, dottedEnd(tokens, end + 1, annotation.end)];
    expressions.read(annotation, frame);
    return expressions.step(expressions.read({ first, end }, frame, 'bound'), { kind: 'instance' }, first);
  }

  private bind(target: TokenRun, value: Value, frame: Frame): void {
    const { tokens } = this;
    const { first, end } = target;
    const name = nameAt(tokens, first);
    if (end === first + 1) frame.names.set(name, value);
    else if (end === first + 3 && name === frame.self?.name && tokens.types[first + 1] === DOT) {
      const field = nameAt(tokens, first + 2);
      frame.self.of.fields.set(field, frame.self.of.fields.get(field) ?? value);
    } else if (/[.[]/.test(textOfRun(tokens, first + 1, end))) this.expressions.read(target, frame);
    else
      for (let at = first; at < end; at++)
        if (tokens.types[at] === NAME) frame.names.set(nameAt(tokens, at), undefined);
  }

  private readSimple(statement: Statement, frame: Frame): void {
    const { tokens, expressions } = this;
    const parts = splitAt(tokens, EQUALS, statement.first, statement.end);
    const { target, annotation } = annotatedOf(tokens, parts[0] ?? statement);
    if (KEYWORDS.has(statement.word) || (parts.length < 2 && !annotation))
      return void expressions.read(statement, frame, tokens.types[statement.first] === AT ? 'handed on' : 'dropped');
    const given = parts.length > 1 ? expressions.read(parts.at(-1)!, frame, 'bound') : undefined;
    const value = this.annotated(annotation, frame) ?? given;
    // `Name = None` stands in for an import that failed.
    const isNothing =
      isToken(tokens, statement.end - 1, 'None') && frame.names.has(statement.word) && value === undefined;
    if (!isNothing) for (const each of [target, ...parts.slice(1, -1)]) this.bind(each, value, frame);
  }

  private readFunction(statement: Statement, frame: Frame, holder: ClassFrame | null): void {
    const { tokens, expressions } = this;
    const { items, returns } = headerOf(tokens, statement);
    const inner: Frame = { outer: holder ? frame.outer : frame, names: new Map() };
    for (const [at, item] of items.entries()) {
      const { target, annotation, value } = annotatedOf(tokens, item);
      const name = nameAt(tokens, target.end - 1);
      if (value) expressions.read(value, frame);
      if (holder && at === 0 && /^(?:self|cls)$/.test(name)) inner.self = { name, of: holder };
      inner.names.set(name, inner.self?.name === name ? holder!.subclass : this.annotated(annotation, frame));
    }
    if (returns) expressions.read(returns, frame);
    frame.names.set(nameAt(tokens, statement.first + 1), undefined);
    this.waiting.push(() => this.readBlock(statement.body!, inner, null));
  }

  private readClass(statement: Statement, frame: Frame): void {
    const { tokens, expressions } = this;
    const own = new Map<string, number>();
    eachStatement(statement.body!, true, ({ word, first }, isDirect) => {
      const isSet = (at: number) => /^[:=]$/.test(textOfRun(tokens, at));
      const at =
        word === 'self' && isSet(first + 3)
          ? first + 2
          : !isDirect
            ? -1
            : word === 'def'
              ? first + 1
              : isSet(first + 1)
                ? first
                : -1;
      if (at >= 0 && !own.has(nameAt(tokens, at))) own.set(nameAt(tokens, at), expressions.lineOf(at));
      return isDirect && word !== 'def' && word !== 'class';
    });
    const holders = headerOf(tokens, statement).items.flatMap(({ first, end }): ClassFrame[] => {
      const nameEnd = dottedEnd(tokens, first, end);
      expressions.read({ first: nameEnd, end }, frame);
      const base =
        tokens.types[first + 1] === EQUALS ? undefined : expressions.read({ first, end: nameEnd }, frame, 'bound');
      return base === undefined
        ? []
        : [{ base, subclass: expressions.step(base, { kind: 'subclass', own }, first), fields: new Map() }];
    });
    const holder = holders.at(-1) ?? { base: undefined, subclass: undefined, fields: new Map() };
    const body: Frame = { outer: frame, names: new Map() };
    this.readBlock(statement.body!, body, holder);
    for (const [name, value] of body.names) if (typeof value === 'number') holder.fields.set(name, value);
    frame.names.set(nameAt(tokens, statement.first + 1), holder.subclass);
  }

  private readHeader({ word, first, end }: Statement, frame: Frame): void {
    const { tokens, expressions } = this;
    const seekWord = (wanted: string, from: number, to: number) => {
      let at = from;
      while (at < to && !isToken(tokens, at, wanted)) at = stepOver(tokens, at);
      return at;
    };
    if (word === 'for') {
      const keyword = seekWord('in', first, end);
      const source = expressions.read({ first: keyword + 1, end }, frame, 'bound');
      return this.bind(
        { first: first + 1, end: keyword },
        expressions.step(source, { kind: 'derived' }, keyword),
        frame,
      );
    }
    const inset = word === 'with' && tokens.partners[first + 1] === end - 1 && end > first + 2 ? 1 : 0;
    for (const item of splitAt(tokens, COMMA, first + 1 + inset, end - inset)) {
      const keyword = seekWord('as', item.first, item.end);
      const value = expressions.read(
        { first: item.first, end: keyword },
        frame,
        keyword < item.end ? 'bound' : 'handed on',
      );
      if (keyword >= item.end) continue;
      const bound = word === 'except' ? expressions.step(value, { kind: 'instance' }, keyword) : value;
      this.bind({ first: keyword + 1, end: item.end }, bound, frame);
    }
  }

  /** The clauses of each `try` or `if` that expects something to be missing. */
  private guards(body: readonly Statement[]): Set<Statement> {
    const guarding = new Set<Statement>();
    let clauses: Statement[] = [];
    for (const statement of body) {
      const { word, first, end } = statement;
      if (!/^(?:except|elif|else)$/.test(word)) clauses = [];
      clauses.push(statement);
      const pattern = word === 'except' ? CATCHES_LOSS : word === 'if' || word === 'elif' ? TESTS_FOR_LOSS : null;
      if (!guarding.has(clauses[0]!) && pattern?.test(textOfRun(this.tokens, first, end)))
        for (const each of clauses) guarding.add(each);
      else if (guarding.has(clauses[0]!)) guarding.add(statement);
    }
    return guarding;
  }

  readBlock(body: readonly Statement[], frame: Frame, holder: ClassFrame | null): void {
    const { expressions } = this;
    const [wasGuarded, guarding] = [expressions.guarded, this.guards(body)];
    for (const statement of body) {
      const { word } = statement;
      expressions.guarded = wasGuarded || guarding.has(statement);
      if (!statement.body) {
        if (word === 'import' || word === 'from') this.readImport(statement, frame);
        else this.readSimple(statement, frame);
      } else if (word === 'def') this.readFunction(statement, frame, holder);
      else if (word === 'class') this.readClass(statement, frame);
      else {
        this.readHeader(statement, frame);
        this.readBlock(statement.body, frame, holder);
      }
    }
    expressions.guarded = wasGuarded;
  }
}

async function usageOfModule(text: string): Promise<Usage | Unread> {
  const tokens = tokenize(text);
  const statements = statementsOf(tokens);
  if (tokens.faulty) return { unread: NO_PARSE, stopped: false };
  const [reader, module] = [new ModuleReader(tokens), { outer: null, names: new Map() } as Frame];
  reader.readBlock(statements, module, null);
  for (const read of reader.waiting) read();
  reader.expressions.noteWords();
  const { usage } = reader.expressions;
  for (const [name, value] of module.names) if (typeof value === 'number') usage.exports.set(name, value);
  return usage;
}

export const PYTHON_CLIENTS: Clients = {
  files: /\.py[iw]?$/,
  otherFiles: /\.(?:ipynb|pyx)$/,
  separator: '.',
  spells: spelling(' ', '\t', ',', "'", '"'),
  usageOf: usageOfModule,
  linking: {
    plainBases:
      /^(?:object|Generic|Protocol|ABC|TypedDict|NamedTuple|\w*(?:Enum|Flag|Error|Exception|Warning)|str|int|tuple|type)$/,
  },
};
