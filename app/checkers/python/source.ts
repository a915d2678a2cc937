// What a Python file says around one place: its statement, the names in it, and what keeps an error there from crashing.
import { countUpTo, lineStartsOf } from '../../languages/positions';
import { type TokenRun, textOfRun } from '../../languages/python/spans';
import { type Statement, annotatedOf, headerOf, statementsOf } from '../../languages/python/statements';
import { CLOSE, DOT, NAME, OPEN, SQUARE_END, STRING, type Tokens, tokenize } from '../../languages/python/tokenize';
import type { Position } from './server';

/** An import of a module, or of a name that may be one. */
export interface ModuleImport {
  module: string;
  /** It stands at the left margin, so nothing guards it. */
  isSure: boolean;
}

const IMPORT = /^([ \t]*)(?:from[ \t]+([\w.]+)[ \t]+import\b[ \t]*(\([^()]*|.*)|import[ \t]+(.*))/gm;

/** By a pattern, because all the files of a large package are searched. A relative name starts with its dots. */
export function* importsOfText(text: string): Generator<ModuleImport> {
  for (const [, indent, from, names, modules] of text.matchAll(IMPORT)) {
    const listed = (names ?? modules!).replaceAll(/#.*|\sas\s+\w+/g, '').split(',');
    for (const name of listed.map((each) => /[\w.]+|\*/.exec(each)?.[0])) {
      if (!name) continue;
      yield { module: from ? `${from}${from.endsWith('.') ? '' : '.'}${name}` : name, isSure: indent === '' };
    }
  }
}

/** The text that pyright gets. A relative import with more dots than the file has folders would lead out of the scratch folder. */
export function confinedText(bytes: Buffer, path: string): string {
  const depth = path.split('/').length;
  return new TextDecoder()
    .decode(bytes)
    .replaceAll(/\r\n?/g, '\n')
    .replaceAll(/\bfrom[ \t\f\\\n]*\.[. \t\f\\\n]*/g, (start) =>
      start.split('.').length - 1 > depth ? start.replaceAll('.', ' ') : start,
    );
}

/** A condition that is false on some runs, or on all of them, for the very reason that the code below it would fail. */
const GUARD = /TYPE_CHECKING|version|VERSION|\bhasattr\b|\b_?(?:HAS|IS)_[A-Z]|[A-Z]_V?\d+\b/;

export class PythonSource {
  readonly tokens: Tokens;
  readonly statements: Statement[];
  private readonly lineStarts: Int32Array;

  constructor(readonly text: string) {
    this.tokens = tokenize(text);
    this.statements = statementsOf(this.tokens);
    this.lineStarts = lineStartsOf(text);
  }

  offsetOf({ line, character }: Position): number {
    return (this.lineStarts[line] ?? this.text.length) + character;
  }

  positionOf(token: number): Position {
    const start = this.tokens.starts[token]!;
    const line = countUpTo(this.lineStarts, start) - 1;
    return { line, character: start - this.lineStarts[line]! };
  }

  /** The last token that starts at or before an offset. */
  tokenAt(offset: number): number {
    return Math.max(0, countUpTo(this.tokens.starts, offset) - 1);
  }

  word(token: number): string {
    return textOfRun(this.tokens, token);
  }

  textOf({ first, end }: TokenRun): string {
    return textOfRun(this.tokens, first, end);
  }

  /** The statements that hold a token, the outermost first, each with the block that it is in. */
  around(token: number): { statement: Statement; block: Statement[] }[] {
    const found = [];
    for (let block: Statement[] | null = this.statements; block;) {
      const statement: Statement | undefined = block.find(({ after }) => token < after);
      if (!statement) break;
      found.push({ statement, block });
      block = token >= statement.end ? statement.body : null;
    }
    return found;
  }

  /** The statements around the first token of a line, which counts from 1. */
  aroundLine(line: number): Statement[] {
    const first = countUpTo(this.tokens.starts, this.offsetOf({ line: line - 1, character: -1 }));
    return this.around(first).map(({ statement }) => statement);
  }

  namesIn({ first, end }: TokenRun): number[] {
    return Array.from({ length: end - first }, (_, at) => first + at).filter((at) => this.tokens.types[at] === NAME);
  }

  /** The name before the bracket of the call that a run of tokens is, or else of the call that it is an argument of. */
  calleeOf({ first, end }: TokenRun, isWholeCall: boolean): number | null {
    const { types, partners } = this.tokens;
    let open = isWholeCall && types[end - 1] === CLOSE ? partners[end - 1]! : first - 1;
    const start = this.around(first).at(-1)?.statement.first ?? 0;
    for (; open > start; open = Math.min(open, partners[open]!) - 1) {
      // An index, or an argument of what another call returns, has no name before its bracket to ask about.
      const isApplied = partners[open]! > open && [NAME, CLOSE, SQUARE_END].includes(types[open - 1]!);
      if (isApplied) return types[open] === OPEN && types[open - 1] === NAME ? open - 1 : null;
    }
    return null;
  }

  /** `b` for the `c` of `a.b.c`, and `f` for the `c` of `f(x).c`. */
  receiverOf(token: number): number | null {
    const { types, partners } = this.tokens;
    if (types[token - 1] !== DOT) return null;
    const last = partners[token - 2]! < token - 2 ? partners[token - 2]! - 1 : token - 2;
    return types[last] === NAME ? last : null;
  }

  /** Python never evaluates an annotation that is quoted or local, nor any under `from __future__ import annotations`. */
  private isInIdleAnnotation(token: number): boolean {
    if (this.tokens.types[token] === STRING) return true;
    const around = this.around(token).map(({ statement }) => statement);
    const own = around.pop();
    if (!own || (own.body && own.word !== 'def')) return false;
    const isLocal = !own.body && around.findLast(({ word }) => word === 'def' || word === 'class')?.word === 'def';
    if (!isLocal && !/^from __future__ import .*\bannotations\b/m.test(this.text)) return false;
    const { items, returns } = own.body ? headerOf(this.tokens, own) : { items: [own], returns: null };
    return [returns, ...items.map((item) => annotatedOf(this.tokens, item).annotation)].some(
      (run) => run && run.first <= token && token < run.end,
    );
  }

  /** Whether the project is ready for `exception` at a token, or never runs it. */
  isGuarded(token: number, exception: RegExp): boolean {
    const around = this.around(token);
    const inFunction = around.slice(0, -1).findLastIndex(({ statement }) => statement.word === 'def');
    const guards = around.some(({ statement, block }, depth) => {
      const [at, header] = [block.indexOf(statement), this.textOf(statement)];
      const isInBody = token >= statement.end;
      if (statement.word === 'except') return isInBody && /Import|ModuleNotFound|Attribute|Type/.test(header);
      if (statement.word === 'with')
        return isInBody && /\b(?:suppress|raises)\(/.test(header) && exception.test(header);
      if (statement.word === 'try') {
        const end = block.findIndex(({ word }, index) => index > at && word !== 'except');
        const handlers = block.slice(at + 1, end < 0 ? undefined : end);
        const catches = (handler: Statement) =>
          (handler.end === handler.first + 1 || exception.test(this.textOf(handler))) &&
          handler.body!.at(-1)?.word !== 'raise';
        return depth > inFunction && handlers.some(catches);
      }
      if (!isInBody || !/^(?:if|elif|else)$/.test(statement.word)) return false;
      const first = block.findLastIndex(({ word }, index) => index <= at && !/^(?:elif|else)$/.test(word));
      return block.slice(first, at + 1).some((branch) => GUARD.test(this.textOf(branch)));
    });
    return guards || this.isInIdleAnnotation(token);
  }
}
