import { bestEnd } from './indent-score';
import { type Lines, sameLine } from './lines';

/** The marked lines, perhaps none, between two unchanged ones. The nth run of one side faces the nth of the other. */
class Run {
  start = 0;
  end = 0;

  constructor(private readonly marks: Uint8Array) {
    this.growDown();
  }

  get size(): number {
    return this.end - this.start;
  }

  next(): void {
    this.start = ++this.end;
    this.growDown();
  }

  previous(): void {
    this.end = --this.start;
    this.growUp();
  }

  slideUp(lines: Lines): boolean {
    if (this.start === 0 || !sameLine(lines, this.start - 1, lines, this.end - 1)) return false;
    this.marks[--this.start] = 1;
    this.marks[--this.end] = 0;
    this.growUp();
    return true;
  }

  slideDown(lines: Lines): boolean {
    if (this.end === lines.count || !sameLine(lines, this.start, lines, this.end)) return false;
    this.marks[this.start++] = 0;
    this.marks[this.end++] = 1;
    this.growDown();
    return true;
  }

  private growUp(): void {
    while (this.start > 0 && this.marks[this.start - 1]) this.start--;
  }

  private growDown(): void {
    while (this.end < this.marks.length && this.marks[this.end]) this.end++;
  }
}

function settle(lines: Lines, run: Run, facing: Run): void {
  let earliest: number;
  let facesChange: boolean;
  let size: number;
  // Sliding can join a run to its neighbour, and the joined run may slide further.
  do {
    size = run.size;
    while (run.slideUp(lines)) facing.previous();
    earliest = run.end;
    facesChange = facing.size > 0;
    while (run.slideDown(lines)) {
      facing.next();
      facesChange ||= facing.size > 0;
    }
  } while (size !== run.size);
  if (run.end === earliest) return;

  const target = facesChange ? earliest : bestEnd(lines, size, earliest, run.end);
  while (run.end > target && facing.size === 0 && run.slideUp(lines)) facing.previous();
}

/** Moves each run of changed lines that has a choice of places: opposite a change if it can, else by indentation. */
export function slideRuns(lines: Lines, marks: Uint8Array, otherMarks: Uint8Array): void {
  const run = new Run(marks);
  const facing = new Run(otherMarks);
  for (; run.start < lines.count; run.next(), facing.next()) {
    if (run.size > 0) settle(lines, run, facing);
  }
}
