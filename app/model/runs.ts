/** Lines count from 0, and the end is the first line after them. */
interface LineRun {
  start: number;
  end: number;
}

/** The index of the first run that ends after a line. The runs are in order, and do not overlap. */
export function indexFrom(runs: readonly LineRun[], line: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (runs[middle]!.end <= line) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The run that holds a line. */
export function runAt<Each extends LineRun>(runs: readonly Each[], line: number): Each | undefined {
  const run = runs[indexFrom(runs, line)];
  return run && run.start <= line ? run : undefined;
}
