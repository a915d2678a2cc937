// What a file defines, and which of its parts only describe.
import type { Named } from '../definitions';
import type { Region } from '../regions';
import { isBareString } from './docstrings';
import { annotatedOf, basesOf, headerOf } from './headers';
import { type TokenRun, hasCall, isToken, nameAt, stringOfRun, textOfRun } from './spans';
import type { Statement } from './statements';
import { AT, COLON, COMMA, EQUALS, NAME, type Tokens } from './tokenize';

export const FOR_CHECKERS = /^(?:\w+\.)?TYPE_CHECKING$/;
const BRANCH = new Set(['if', 'elif', 'else']);

class Structure {
  readonly definitions: Named[] = [];
  readonly regions: Region[] = [];
  private readonly typeNames = new Set<string>();
  private readonly lists: Statement[] = [];

  constructor(private readonly tokens: Tokens) {}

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
    this.markAnnotation(annotation);
    return false;
  }

  private readCompound(statement: Statement, from: number, holder: string): boolean {
    const { tokens } = this;
    const { first, end, word, after } = statement;
    const whole = { first: from, end: after };
    const isDefinition = word === 'def' || word === 'class';
    const name = isDefinition ? nameAt(tokens, first + 1) : '';
    if (isDefinition) {
      const kind = word === 'class' ? 'class' : holder === 'class' ? 'method' : 'function';
      this.define(name, kind, whole);
    }
    if (word === 'class' && from === first && this.isTypedDict(statement)) {
      this.typeNames.add(name);
      return this.markTypes(whole);
    }
    if (word === 'def') {
      const { items, returns } = headerOf(tokens, statement);
      for (const item of items) this.markAnnotation(annotatedOf(tokens, item).annotation);
      this.markAnnotation(returns);
    }
    const isTypes = this.readBody(statement.body!, isDefinition ? word : holder);
    if (!BRANCH.has(word) || hasCall(tokens, first + 1, end)) return false;
    return (isTypes || FOR_CHECKERS.test(textOfRun(tokens, first + 1, end))) && this.markTypes(whole);
  }

  /** `holder` is the word of the definition around it. Returns whether all of the body only describes types. */
  readBody(body: readonly Statement[], holder: string): boolean {
    let [isTypes, decorated] = [true, -1];
    for (const statement of body) {
      const { first } = statement;
      if (this.tokens.types[first] === AT) {
        if (decorated < 0) decorated = first;
        continue;
      }
      const from = decorated < 0 ? first : decorated;
      decorated = -1;
      if (!(statement.body ? this.readCompound(statement, from, holder) : this.readSimple(statement, holder)))
        isTypes = false;
    }
    return isTypes;
  }

  markListedTypes(): void {
    for (const { first, end } of this.typeNames.size > 0 ? this.lists : []) {
      for (let at = first; at < end; at++) {
        if (this.typeNames.has(stringOfRun(this.tokens, { first: at, end: at + 1 }) ?? ''))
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
