import { SIDES, type Sides } from '../../model/report';
import { type RoleRun, type SymbolChange, isRunning } from '../../model/roles';

/** Counts each running line for the innermost of the symbols that holds it. */
export function withRunning(symbols: SymbolChange[], roles: Sides<RoleRun[]>): SymbolChange[] {
  for (const side of SIDES) {
    const ordered = symbols
      .filter((each) => each[side])
      .toSorted((a, b) => a[side]![0] - b[side]![0] || b[side]![1] - a[side]![1]);
    const open: SymbolChange[] = [];
    let next = 0;
    for (const { start, end } of roles[side].filter(({ role }) => isRunning(role))) {
      for (let line = start; line < end; line++) {
        while (next < ordered.length && ordered[next]![side]![0] <= line) open.push(ordered[next++]!);
        while (open.length > 0 && open.at(-1)![side]![1] <= line) open.pop();
        if (open.length > 0) open.at(-1)!.running++;
      }
    }
  }
  return symbols;
}
