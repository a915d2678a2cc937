// Splits a package's module into its definitions, and finds what each refers to.
import { addTo } from '../../../model/multimap';
import { type FileLinks, Unit, addMethod, noteString } from '../../links';
import { lineFinder } from '../../positions';
import { isBareString } from '../docstrings';
import {
  type TokenRun,
  dottedEnd,
  hasCall,
  isToken,
  joinedNames,
  nameAt,
  splitAt,
  stringAt,
  textOfRun,
} from '../spans';
import { type Statement, annotatedOf, basesOf, eachStatement, headerOf, importsIn } from '../statements';
import { isForCheckers } from '../structure';
import { AT, COLON, DOT, EQUALS, NAME, OPEN, STRING, TEMPLATE, type Tokens } from '../tokenize';
import { KEYWORDS, LOADS_BY_NAME } from './expressions';

/** A decorator with such a name keeps what it decorates, to call it without its name. */
const KEEPS = /regist|listen|receiv|compiles|inspects|route|hook|handler|command|filter|tag\b|dispatch|callback/i;
const DOTTED = /^[A-Za-z_]\w*\.[\w.]*/;
const NOBODY: ReadonlySet<string> = new Set();

class Splitter {
  readonly links: FileLinks;
  private readonly module = new Unit();
  private readonly constants = new Set<Unit>();
  private readonly lineAt: (at: number) => number;

  constructor(private readonly tokens: Tokens) {
    const bindings: FileLinks['bindings'] = new Map();
    this.links = { units: [this.module], bindings, exports: bindings, stars: [] };
    this.lineAt = lineFinder(tokens.text);
  }

  private addUnit(name: string, { first, end }: TokenRun): Unit {
    const { starts, ends } = this.tokens;
    const unit = new Unit(name, this.lineAt(starts[first]!) - 1, this.lineAt(ends[end - 1]! - 1));
    this.links.units.push(unit);
    return unit;
  }

  private readString(at: number, unit: Unit): void {
    const { tokens, module } = this;
    const isTemplate = tokens.types[at] === TEMPLATE;
    const text = isTemplate ? tokens.text.slice(tokens.ends[at], tokens.starts[at + 1]) : stringAt(tokens, at)!;
    noteString(unit, text, isTemplate || isToken(tokens, at + 1, '+'));
    // A table at the top of a module, or a lazy import, names far more than any one program loads.
    const isLazy = tokens.types[at - 1] === OPEN && /lazy/i.test(nameAt(tokens, at - 2));
    const isTable = unit === module || this.constants.has(unit) || unit.name === '__getattr__';
    const name = DOTTED.exec(text)?.[0];
    if (name && /^(?:$|[:%{])/.test(text.slice(name.length)))
      unit.moduleNames.push({ name, line: this.lineAt(tokens.starts[at]!), followed: !isLazy && !isTable });
  }

  private readRun({ first, end }: TokenRun, unit: Unit, locals: ReadonlySet<string>): void {
    const { tokens } = this;
    for (let at = first; at < end; at++) {
      const type = tokens.types[at];
      if (type === STRING || type === TEMPLATE) this.readString(at, unit);
      if (type !== NAME) continue;
      const name = nameAt(tokens, at);
      if (tokens.types[at + 1] === OPEN && LOADS_BY_NAME.test(name)) unit.dynamic.push(this.lineAt(tokens.starts[at]!));
      if (tokens.types[at - 1] === DOT) {
        const isOwn = /^(?:self|cls)$/.test(textOfRun(tokens, at - 2)) || isToken(tokens, at - 4, 'super');
        (isOwn ? unit.own : unit.members).add(name);
      } else if (tokens.types[at + 1] !== EQUALS && !locals.has(name) && !KEYWORDS.has(name))
        unit.chains.push(joinedNames(tokens, at, dottedEnd(tokens, at, end)).split('.'));
    }
  }

  /** `loader` is null for an import that only type checkers see. */
  private readImport(statement: Statement, loader: Unit | null): void {
    const { bindings, stars } = this.links;
    for (const { from, name, alias } of importsIn(this.tokens, statement)) {
      const root = name.split('.')[0]!;
      if (from === null) addTo(bindings, alias ?? root, { module: alias ? name : root, path: [] });
      else if (name === '*') stars.push(from);
      else addTo(bindings, alias ?? name, { module: from, path: [name] });
      loader?.loads.push(...(from === null ? [name] : [from, from.endsWith('.') ? from + name : `${from}.${name}`]));
    }
  }

  /** The code of a statement, without its annotations. */
  private readCode(statement: Statement, unit: Unit, locals: ReadonlySet<string>): void {
    const { tokens } = this;
    const { word, first } = statement;
    if (word === 'import' || word === 'from') this.readImport(statement, unit);
    else if (word === 'def') for (const item of headerOf(tokens, statement).items) this.readValue(item, unit, locals);
    else if (tokens.types[first + 1] === COLON && !statement.body) this.readValue(statement, unit, locals);
    else if (!isBareString(tokens, statement) && word !== '__all__') this.readRun(statement, unit, locals);
  }

  private readValue(run: TokenRun, unit: Unit, locals: ReadonlySet<string>): void {
    const { value } = annotatedOf(this.tokens, run);
    if (value) this.readRun(value, unit, locals);
  }

  private readFunction(statement: Statement, unit: Unit): void {
    const { tokens } = this;
    const locals = new Set(
      headerOf(tokens, statement).items.map((item) => nameAt(tokens, annotatedOf(tokens, item).target.end - 1)),
    );
    eachStatement([statement], undefined, (each) => this.readCode(each, unit, each === statement ? NOBODY : locals));
  }

  /** `X = …` at the top of a module: an alias, a constant that runs nothing, or a part of the module's own code. */
  private readAssignment(statement: Statement, loads: boolean): void {
    const { tokens, links, module } = this;
    const { word, first, end } = statement;
    const { value } = annotatedOf(tokens, statement);
    const isPlain =
      value && splitAt(tokens, EQUALS, first, end).length === 2 && /^[:=]$/.test(textOfRun(tokens, first + 1));
    if (!isPlain || word === '__all__') {
      if (loads) this.readCode(statement, module, NOBODY);
    } else if (dottedEnd(tokens, value.first, end) === end && !KEYWORDS.has(nameAt(tokens, value.first)))
      addTo(links.bindings, word, { alias: joinedNames(tokens, value.first, end).split('.') });
    else if (hasCall(tokens, value.first, end)) {
      addTo(links.bindings, word, { unit: module });
      if (loads) this.readRun(value, module, NOBODY);
    } else {
      const unit = this.addUnit(word, statement);
      this.constants.add(unit);
      addTo(links.bindings, word, { unit });
      this.readRun(value, unit, NOBODY);
    }
  }

  private readDefinition(statement: Statement, decorators: Statement[], holder: Unit | null): void {
    const { tokens, module } = this;
    const name = nameAt(tokens, statement.first + 1);
    const extent = { first: (decorators[0] ?? statement).first, end: statement.after };
    const unit = this.addUnit(holder ? `${holder.name}.${name}` : name, extent);
    if (holder) addMethod(holder, name, unit);
    else addTo(this.links.bindings, name, { unit });
    const called = decorators.map(({ first, end }) =>
      joinedNames(tokens, first + 1, dottedEnd(tokens, first + 1, end)),
    );
    const isSpecial = holder !== null && (/^__\w+__$/.test(name) || statement.word === 'class');
    if (name === '__init_subclass__') module.implied.push(unit);
    else if (isSpecial || called.some((each) => KEEPS.test(each))) (holder ?? module).implied.push(unit);
    // A decorator runs when the module loads, and its wrapper each time that the definition is used.
    for (const decorator of decorators) for (const each of [module, unit]) this.readRun(decorator, each, NOBODY);
    if (statement.word === 'def') return this.readFunction(statement, unit);
    unit.bases = basesOf(tokens, statement).map((base) => base.split('.'));
    for (const item of headerOf(tokens, statement).items)
      this.readRun(item, tokens.types[item.first + 1] === EQUALS ? module : unit, NOBODY);
    this.readBlock(statement.body!, unit, true);
  }

  /** `holder` is the class around it. `loads` is false in code that only type checkers see. */
  readBlock(body: readonly Statement[], holder: Unit | null, loads: boolean): void {
    const { tokens, module } = this;
    let decorators: Statement[] = [];
    for (const statement of body) {
      const { word, first, end } = statement;
      if (tokens.types[first] === AT) {
        decorators.push(statement);
        continue;
      }
      if (statement.body && (word === 'def' || word === 'class')) this.readDefinition(statement, decorators, holder);
      else if (statement.body) {
        const condition = textOfRun(tokens, first + 1, end);
        if (loads) this.readRun(statement, holder ?? module, NOBODY);
        if (!condition.includes('__main__'))
          this.readBlock(statement.body, holder, loads && !isForCheckers(tokens, statement));
      } else if (word === 'import' || word === 'from') this.readImport(statement, loads ? module : null);
      else if (!holder) this.readAssignment(statement, loads);
      else if (loads) {
        this.readCode(statement, holder, NOBODY);
        if (hasCall(tokens, first, end)) this.readCode(statement, module, NOBODY);
        // `other = method` in a class gives that method a second name.
        for (let at = first + 1; at < end; at++)
          if (holder.methods.has(nameAt(tokens, at))) holder.own.add(nameAt(tokens, at));
      }
      decorators = [];
    }
  }
}

export function linksOfModule(tokens: Tokens, statements: readonly Statement[]): FileLinks {
  const splitter = new Splitter(tokens);
  splitter.readBlock(statements, null, true);
  return splitter.links;
}
