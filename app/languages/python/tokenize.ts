// Splits a text as CPython does, f-strings by PEP 701. It goes on past a fault, so that broken code is still scanned.
import { CODE, COMMENT, EMBEDDED, type Kinds, LITERAL } from '../kinds';

/** A token's type is one of these, or the code of its only character. */
export const NAME = 1;
export const NUMBER = 2;
export const STRING = 3;
/** The two ends of an f-string or a t-string. The tokens of its fields lie between them. */
export const TEMPLATE = 4;
const TEMPLATE_END = 5;
const OPERATOR = 6;

const code = (character: string) => character.charCodeAt(0);
export const [OPEN, CLOSE, SQUARE, SQUARE_END, CURLY, CURLY_END] = [40, 41, 91, 93, 123, 125];
export const [COLON, SEMICOLON, COMMA, DOT, EQUALS, AT] = [58, 59, 44, 46, 61, 64];
export const [TAB, SPACE] = [9, 32];
const [LF, FORM_FEED, CR, HASH, BACKSLASH, DOUBLE, SINGLE] = [10, 12, 13, 35, 92, 34, 39];

export class Tokens {
  readonly kinds: Kinds;
  types = new Int32Array();
  starts = new Int32Array();
  ends = new Int32Array();
  /** For a bracket or a template's end, the index of its other end. For any other token, its own. */
  partners = new Int32Array();
  /** The first token of each logical line. */
  readonly lines: number[] = [];
  /** These spare the search for what few files have. */
  hasLambda = false;
  hasWideNames = false;
  hasSemicolon = false;
  /** Python refuses the text. */
  faulty = false;

  constructor(readonly text: string) {
    this.kinds = new Uint8Array(text.length);
  }
}

const COLUMNS = ['types', 'starts', 'ends', 'partners'] as const;

const PREFIX = /^(?:[rubft]|r[bft]|[bft]r)$/i;
const REST_OF_LINE = /[^\r\n]*/y;
const A_NUMBER = /0[xX][\da-fA-F_]+|0[oObB][\d_]+|[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?\d[\d_]*)?[jJ]?/y;
const AN_OPERATOR = /(?:\*\*|\/\/|<<|>>)=?|->|\.\.\.|[-+*/%&|^@<>=!:]=/y;

const IN_ASCII_NAME = 1;
const WIDE = 2;
const IN_NAME = new Uint8Array(0x10000).fill(WIDE, 128);
for (let unit = 0; unit < 128; unit++) if (/\w/.test(String.fromCharCode(unit))) IN_NAME[unit] = IN_ASCII_NAME;
const isQuote = (unit: number) => unit === DOUBLE || unit === SINGLE;
const isDigit = (unit: number) => unit >= 48 && unit <= 57;

const SPARE = Buffer.allocUnsafeSlow(1 << 23);

/** The text's UTF-16 units and then zeros, which are read several times as fast as a string. The next call may overwrite them. */
function unitsOf(text: string): Uint16Array {
  const length = text.length + 2;
  const memory = 2 * length <= SPARE.length ? SPARE : Buffer.allocUnsafeSlow(2 * length);
  memory.write(text, 'utf16le');
  return new Uint16Array(memory.buffer, 0, length).fill(0, text.length);
}

function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

class Tokenizer {
  readonly tokens: Tokens;
  private readonly units: Uint16Array;
  private at = 0;
  private count = 0;
  /** The brackets and templates that are open, as tokens. */
  private readonly open: number[] = [];
  /** Those of them that are a template or one of its fields, with the template's quotes. */
  private readonly templates = new Map<number, { quotes: string; raw: boolean }>();

  constructor(private readonly text: string) {
    this.tokens = new Tokens(text);
    this.units = unitsOf(text);
  }

  private grow(): void {
    const length = Math.max(2 * this.count, 64 + (this.text.length >> 3));
    const memory = new Int32Array(Buffer.allocUnsafeSlow(4 * COLUMNS.length * length).buffer);
    COLUMNS.forEach((column, at) => {
      memory.set(this.tokens[column], at * length);
      this.tokens[column] = memory.subarray(at * length, (at + 1) * length);
    });
  }

  private add(type: number, end: number): number {
    if (this.count === this.tokens.types.length) this.grow();
    const { tokens, count } = this;
    tokens.types[count] = type;
    tokens.starts[count] = this.at;
    tokens.ends[count] = this.at = end;
    tokens.partners[count] = count;
    return this.count++;
  }

  private close(type: number, end: number): number {
    const first = this.open.pop()!;
    const last = this.add(type, end);
    this.tokens.partners[first] = last;
    this.tokens.partners[last] = first;
    return first;
  }

  private fault(): void {
    this.tokens.faulty = true;
  }

  /** After the backslash at `at` and what it escapes. */
  private afterEscape(at: number): number {
    return at + (this.text.startsWith('\r\n', at + 1) ? 3 : 2);
  }

  private stringEnd(from: number, quotes: string): number {
    const { text, units } = this;
    if (quotes.length === 3) {
      for (let at = text.indexOf(quotes, from); at >= 0; at = text.indexOf(quotes, at + 1)) {
        let slashes = 0;
        while (units[at - 1 - slashes] === BACKSLASH) slashes++;
        if (slashes % 2 === 0) return at + 3;
      }
      this.fault();
      return text.length;
    }
    let at = from;
    for (const quote = code(quotes); at < text.length;) {
      const unit = units[at];
      if (unit === quote) return at + 1;
      if (unit === LF || unit === CR) break;
      at = unit === BACKSLASH ? this.afterEscape(at) : at + 1;
    }
    this.fault();
    return Math.min(at, text.length);
  }

  private readString(quoteAt: number): void {
    const { text, units, at: start } = this;
    const quote = units[quoteAt]!;
    const isLong = units[quoteAt + 1] === quote && units[quoteAt + 2] === quote;
    const quotes = quote === DOUBLE ? (isLong ? '"""' : '"') : isLong ? "'''" : "'";
    const prefix = quoteAt > start ? text.slice(start, quoteAt).toLowerCase() : '';
    const isTemplate = prefix !== '' && /[ft]/.test(prefix);
    const from = quoteAt + quotes.length;
    const token = this.add(isTemplate ? TEMPLATE : STRING, isTemplate ? from : this.stringEnd(from, quotes));
    this.tokens.kinds.fill(LITERAL, start, this.at);
    if (!isTemplate) return;
    this.open.push(token);
    this.templates.set(token, { quotes, raw: prefix.includes('r') });
    this.readTemplateText();
  }

  /** Reads up to the next field or the template's end. Within a field, that is its format. */
  private readTemplateText(): void {
    const { text, at: start } = this;
    const holder = this.open.at(-1)!;
    const template = this.templates.get(holder)!;
    const inFormat = this.tokens.types[holder] === CURLY;
    let [at, unit] = [start, 0];
    for (; at < text.length; at++) {
      unit = text.charCodeAt(at);
      const next = text.charCodeAt(at + 1);
      if (unit === BACKSLASH) {
        if (!template.raw && text.startsWith('N{', at + 1)) at = matchEnd(/N\{[\w -]{1,100}\}|N/y, text, at + 1) - 1;
        else if (next !== CURLY && next !== CURLY_END) at = this.afterEscape(at) - 1;
      } else if (unit === CURLY || unit === CURLY_END) {
        if (!inFormat && next === unit) at++;
        else if (unit === CURLY || inFormat) break;
        else this.fault();
      } else if (text.startsWith(template.quotes, at) || ((unit === LF || unit === CR) && template.quotes.length === 1))
        break;
    }
    this.at = at = Math.min(at, text.length);
    this.tokens.kinds.fill(LITERAL, start, at);
    if (at < text.length && unit === CURLY) {
      this.templates.set(this.open[this.open.push(this.add(CURLY, at + 1)) - 1]!, template);
    } else if (at === text.length || unit !== CURLY_END) this.endTemplate(template.quotes);
  }

  private endTemplate(quotes: string): void {
    const { kinds, types, starts } = this.tokens;
    const isClosed = this.text.startsWith(quotes, this.at);
    if (!isClosed || types[this.open.at(-1)!] !== TEMPLATE) this.fault();
    while (types[this.open.at(-1)!] !== TEMPLATE) this.templates.delete(this.open.pop()!);
    const end = this.at + (isClosed ? quotes.length : 0);
    kinds.fill(LITERAL, this.at, end);
    const first = this.close(TEMPLATE_END, end);
    this.templates.delete(first);
    if (this.templates.size > 0) return;
    for (let at = starts[first]!; at < end; at++)
      if (kinds[at] === CODE || kinds[at] === COMMENT) kinds[at] = LITERAL | EMBEDDED;
  }

  private readSign(unit: number): void {
    const { at, open, templates } = this;
    if (unit === OPEN || unit === SQUARE || unit === CURLY) open.push(this.add(unit, at + 1));
    else if (unit === CLOSE || unit === SQUARE_END || unit === CURLY_END) {
      if (open.length === 0 || this.tokens.types[open[open.length - 1]!] !== (unit === CLOSE ? OPEN : unit - 2)) {
        this.fault();
        this.add(OPERATOR, at + 1);
      } else {
        const first = this.close(unit, at + 1);
        if (templates.size > 0 && templates.delete(first)) this.readTemplateText();
      }
    } else if (unit === COLON && templates.size > 0 && templates.has(open.at(-1)!)) {
      this.add(COLON, at + 1);
      this.readTemplateText();
    } else {
      const next = this.units[at + 1]!;
      const isAlone = unit === COMMA || IN_NAME[next] !== 0 || next <= SPACE || isQuote(next);
      if (unit === SEMICOLON) this.tokens.hasSemicolon = true;
      const end = isAlone ? at : matchEnd(AN_OPERATOR, this.text, at);
      if (unit < SPACE) this.fault();
      this.add(end > at || unit < SPACE ? OPERATOR : unit, Math.max(end, at + 1));
    }
  }

  private readName(): void {
    const { text, at } = this;
    let end = at;
    for (let kind; (kind = IN_NAME[this.units[end]!]); end++) if (kind === WIDE) this.tokens.hasWideNames = true;
    if (isQuote(this.units[end]!) && PREFIX.test(text.slice(at, end))) return this.readString(end);
    if (end - at === 6 && text.startsWith('lambda', at)) this.tokens.hasLambda = true;
    this.add(NAME, end);
  }

  private readToken(unit: number): void {
    if (isDigit(unit) || (unit === DOT && isDigit(this.units[this.at + 1]!)))
      this.add(NUMBER, matchEnd(A_NUMBER, this.text, this.at));
    else if (IN_NAME[unit] !== 0) this.readName();
    else if (isQuote(unit)) this.readString(this.at);
    else this.readSign(unit);
  }

  run(): Tokens {
    const { text, units, tokens } = this;
    const { length } = text;
    let inLine = false;
    for (let at = text.startsWith('\ufeff') ? 1 : 0; at < length;) {
      const unit = units[at]!;
      if (unit === SPACE || unit === TAB || unit === FORM_FEED) at++;
      else if (unit === LF || unit === CR) {
        inLine &&= this.open.length > 0;
        at++;
      } else if (unit === HASH) tokens.kinds.fill(COMMENT, at, (at = matchEnd(REST_OF_LINE, text, at)));
      else if (unit === BACKSLASH) {
        const isBreak = units[at + 1] === LF || units[at + 1] === CR;
        at = isBreak ? this.afterEscape(at) : at + 1;
        // One that opens a line is valid, but Python's versions differ on what that line's indentation is.
        if (!isBreak || !inLine || at >= length) this.fault();
      } else {
        if (!inLine) tokens.lines.push(this.count);
        this.at = at;
        this.readToken(unit);
        inLine = true;
        at = this.at;
      }
    }
    if (this.open.length > 0) this.fault();
    for (const column of COLUMNS) tokens[column] = tokens[column].subarray(0, this.count);
    return tokens;
  }
}

export const tokenize = (text: string): Tokens => new Tokenizer(text).run();
