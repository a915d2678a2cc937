// What a file defines, and which of its parts only describe.
import { oncePer } from '../../model/once';
import type { Named } from '../definitions';
import type { Region } from '../regions';
import { isBareString } from './docstrings';
import { type TokenRun, dottedEnd, hasCall, isToken, joinedNames, nameAt, stringAt, textOfRun } from './spans';
import { type Statement, annotatedOf, basesOf, headerOf } from './statements';
import { AT, COLON, COMMA, EQUALS, NAME, type Tokens } from './tokenize';

/** The ways to write `TYPE_CHECKING` that are surely false in a module: it is `typing`'s, or set to nothing but False. */
const falseNamesIn = oncePer((tokens: Tokens): Set<string> => {
  const names = new Set<string>();
  let isRebound = false;
  const { lines, types } = tokens;
  for (const [at, first] of lines.entries()) {
    const line = textOfRun(tokens, first, lines[at + 1] ?? types.length);
    if (/^(?:try: *)?import /.test(line))
      for (const [, name, alias] of line.matchAll(/ (typing(?:_extensions)?)\b(?: as (\w+))?/g))
        names.add(`${alias ?? name}.TYPE_CHECKING`);
    if (!line.includes('TYPE_CHECKING') || /^(?:(?:el)?if\b[^:]*:$|[rR]?["']|assert\b)/.test(line)) continue;
    if (
      /^from typing(?:_extensions)? import(?![^]*(?:\bas TYPE_CHECKING|;))|^TYPE_CHECKING(?: ?: ?bool)? ?= ?False$/.test(
        line,
      )
    )
      names.add('TYPE_CHECKING');
    else
      isRebound ||=
        /TYPE_CHECKING["'\]]*\s*(?:[,|^+:]?=(?!=)|,|:\s*\w+\s*=|in\b|\()|\b(?:import|as)\b[^]*TYPE_CHECKING/.test(line);
  }
  return isRebound ? new Set() : names;
});

/** Whether only a type checker enters the body of a compound statement. */
export function isForCheckers(tokens: Tokens, { first, end }: Statement): boolean {
  return isToken(tokens, end - 1, 'TYPE_CHECKING') && falseNamesIn(tokens).has(textOfRun(tokens, first + 1, end));
}

/** Any other decorator may act on the annotations, as `singledispatch` and a web framework's routes do. */
const IGNORES_ANNOTATIONS =
  /(?:^|\.)(?:\w*property|(?:static|class|abstract)method|[gs]etter|deleter|overload|override|final|wraps|(?:async)?contextmanager|(?:lru_)?cache|deprecated|runtime_checkable|total_ordering)$/;
/** With any other base, as with a model of pydantic's, the annotations of its fields may decide what a class does. */
const PLAIN_BASE = /(?:^|\.)(?:object|Generic|Protocol|ABC|TypedDict|NamedTuple|\w*(?:Error|Exception|Warning))$/;
const BRANCH = new Set(['if', 'elif', 'else']);

class Structure {
  readonly definitions: Named[] = [];
  readonly regions: Region[] = [];
  private readonly typeNames = new Set<string>();
  private readonly lists: Statement[] = [];

  /** A function can also be registered by a plain call, so in such a module any annotation may choose what runs. */
  private readonly dispatches: boolean;

  constructor(private readonly tokens: Tokens) {
    this.dispatches = tokens.text.includes('singledispatch');
  }

  private mark(role: Region['role'], first: number, end: number): true {
    this.regions.push({ role, start: this.tokens.starts[first]!, end: this.tokens.ends[end - 1]! });
    return true;
  }

  private markTypes({ first, end }: TokenRun): true {
    return this.mark('types', first, end);
  }

  private define(name: string, kind: Named['kind'], { first, end }: TokenRun): void {
    this.definitions.push({ name, kind, start: this.tokens.starts[first]!, end: this.tokens.ends[end - 1]! });
  }

  /** With the colon or arrow before it. Python evaluates an annotation, so one with a call is code. */
  private markAnnotation(run: TokenRun | null): void {
    if (run && !hasCall(this.tokens, run.first, run.end)) this.mark('types', run.first - 1, run.end);
  }

  private isTypedDict(statement: Statement): boolean {
    const isBase = (base: string) => base.endsWith('TypedDict') || this.typeNames.has(base);
    if (!basesOf(this.tokens, statement).some(isBase)) return false;
    return !hasCall(this.tokens, statement.first + 3, statement.after);
  }

  /** Returns whether the statement only describes types. */
  private readSimple(statement: Statement, holder: string): boolean {
    const { tokens } = this;
    const { first, end, word } = statement;
    if (isBareString(tokens, statement)) this.mark('docs', first, end);
    if (word === '__all__') this.lists.push(statement);
    const next = tokens.types[first + 1];
    if (word === 'type' && next === NAME && first + 1 < end) return this.markTypes(statement);
    if (!word || first + 1 >= end || (next !== COLON && next !== EQUALS)) return false;
    const annotation = next === COLON ? annotatedOf(tokens, statement).annotation : null;
    if (holder === '') this.define(word, 'constant', statement);
    const isAlias = annotation && isToken(tokens, annotation.end - 1, 'TypeAlias');
    if (isAlias && !hasCall(tokens, first, end)) return this.markTypes(statement);
    if (holder !== 'model') this.markAnnotation(annotation);
    return false;
  }

  private readCompound(statement: Statement, decorators: Statement[], holder: string): boolean {
    const { tokens } = this;
    const { first, end, word, after } = statement;
    const whole = { first: decorators[0]?.first ?? first, end: after };
    const isDefinition = word === 'def' || word === 'class';
    const name = isDefinition ? nameAt(tokens, first + 1) : '';
    if (isDefinition) {
      const kind = word === 'class' ? 'class' : holder === 'class' || holder === 'model' ? 'method' : 'function';
      this.define(name, kind, whole);
    }
    if (word === 'class' && decorators.length === 0 && this.isTypedDict(statement)) {
      this.typeNames.add(name);
      return this.markTypes(whole);
    }
    let areRead = word === 'class' && !basesOf(tokens, statement).every((base) => PLAIN_BASE.test(base));
    for (const { first: at, end: last } of decorators)
      areRead ||= !IGNORES_ANNOTATIONS.test(joinedNames(tokens, at + 1, dottedEnd(tokens, at + 1, last)));
    if (word === 'def' && !areRead && !this.dispatches) {
      const { items, returns } = headerOf(tokens, statement);
      for (const item of items) this.markAnnotation(annotatedOf(tokens, item).annotation);
      this.markAnnotation(returns);
    }
    const isTypes = this.readBody(
      statement.body!,
      word === 'class' && areRead ? 'model' : isDefinition ? word : holder,
    );
    if (!BRANCH.has(word) || hasCall(tokens, first + 1, end)) return false;
    return (isTypes || isForCheckers(tokens, statement)) && this.markTypes(whole);
  }

  /** `holder` is the word of the definition around it, or `model` in a class that may read its annotations. Returns whether all of the body only describes types. */
  readBody(body: readonly Statement[], holder: string): boolean {
    let isTypes = true;
    const decorators: Statement[] = [];
    for (const statement of body) {
      if (this.tokens.types[statement.first] === AT) decorators.push(statement);
      else if (statement.body) isTypes = this.readCompound(statement, decorators.splice(0), holder) && isTypes;
      else isTypes = this.readSimple(statement, holder) && isTypes;
    }
    return isTypes;
  }

  markListedTypes(): void {
    for (const { first, end } of this.typeNames.size > 0 ? this.lists : []) {
      for (let at = first; at < end; at++) {
        if (this.typeNames.has(stringAt(this.tokens, at) ?? ''))
          this.markTypes({ first: at, end: this.tokens.types[at + 1] === COMMA ? at + 2 : at + 1 });
      }
    }
  }
}

export function structureOf(
  tokens: Tokens,
  statements: readonly Statement[],
): { definitions: Named[]; regions: Region[] } {
  const structure = new Structure(tokens);
  structure.readBody(statements, '');
  structure.markListedTypes();
  return { definitions: structure.definitions, regions: structure.regions };
}
