import { colourOf } from '../monaco/token-colours';
import type { Tokenizer } from '../monaco/tokenizer';

/** A grammar's regular expressions can take quadratic time, so a longer line is passed over. */
const MAX_LINE_LENGTH = 3000;
const SLICE_MS = 8;

/** One side of a file. A line's colours depend on every line above it, which are read a slice at a time. */
export class Colouring {
  private readonly text: string;
  /** Where each line starts, and then where the last one ends. A string for each would take far longer to make. */
  private readonly starts = [0];
  private readonly grammar: string;
  private tokenizer: Tokenizer | null = null;
  private started = false;
  /** The tokenizer's state at the start of each line, as far as it has come. */
  private readonly states: object[] = [];
  private readonly waiting = new Map<() => void, number>();
  private scheduled = false;

  constructor(text: string, grammar: string) {
    this.text = text;
    for (let end = 0; (end = text.indexOf('\n', end) + 1) > 0;) this.starts.push(end);
    this.grammar = grammar;
  }

  get lineCount(): number {
    return this.starts.length - 1;
  }

  line(index: number): string {
    return index < this.lineCount ? this.text.slice(this.starts[index], this.starts[index + 1]! - 1) : '';
  }

  has(line: number): boolean {
    return line < this.states.length;
  }

  /** Where each colour starts in a line that `has` been reached. */
  coloursOf(line: number): [offset: number, colour: string][] {
    const text = this.line(line);
    if (text.length > MAX_LINE_LENGTH) return [];
    return this.tokenizer!.tokenize(text, true, this.states[line]!).tokens.map(({ offset, type }) => [
      offset,
      colourOf(type),
    ]);
  }

  /** Reads on towards a line for as long as someone waits for it. Returns a function that stops waiting. */
  whenReached(line: number, listener: () => void): () => void {
    if (!this.has(line)) this.waiting.set(listener, line);
    if (!this.started) void this.start();
    this.schedule();
    return () => void this.waiting.delete(listener);
  }

  private async start(): Promise<void> {
    this.started = true;
    if (this.grammar === 'plaintext') return;
    this.tokenizer = await (await import('../monaco/tokenizer')).tokenizerFor(this.grammar);
    this.schedule();
  }

  private schedule(): void {
    if (this.scheduled || !this.tokenizer || this.waiting.size === 0) return;
    this.scheduled = true;
    setTimeout(() => this.advance(this.tokenizer!));
  }

  private advance(tokenizer: Tokenizer): void {
    const { states, waiting } = this;
    const [goal, deadline] = [Math.max(-1, ...waiting.values()), performance.now() + SLICE_MS];
    if (states.length === 0) states.push(tokenizer.getInitialState());
    while (states.length <= goal && performance.now() < deadline) {
      const [line, state] = [this.line(states.length - 1), states.at(-1)!];
      states.push(line.length > MAX_LINE_LENGTH ? state : tokenizer.tokenize(line, true, state).endState);
    }
    for (const [listener, line] of waiting) if (this.has(line) && waiting.delete(listener)) listener();
    this.scheduled = false;
    this.schedule();
  }
}
