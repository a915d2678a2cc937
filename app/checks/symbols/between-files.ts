import { groupedBy } from '../../model/multimap';
import type { SymbolChange } from '../../model/roles';
import type { FoundSymbol } from './file';

/** Joins each symbol that left one place to the one with the same text that turned up in another. */
export function withMoves(files: { path: string; symbols: FoundSymbol[] }[]): SymbolChange[][] {
  const all = files.flatMap(({ path, symbols }) => symbols.map((symbol) => ({ path, symbol })));
  const removed = groupedBy(
    all.filter(({ symbol }) => symbol.change === 'removed').toReversed(),
    ({ symbol }) => symbol.body,
  );
  for (const { path, symbol } of all) {
    const origin = symbol.change === 'added' ? removed.get(symbol.body)?.pop() : undefined;
    if (!origin) continue;
    symbol.change = origin.symbol.change = 'moved';
    if (origin.path !== path) [symbol.otherFile, origin.symbol.otherFile] = [origin.path, path];
  }
  return files.map(({ symbols }) => {
    let [oldEnd, newEnd] = [0, 0];
    // The members of a class that moved go with it.
    return symbols.flatMap(({ body: _, ...symbol }) => {
      const isInside = symbol.new ? symbol.new[0] < newEnd : symbol.old![0] < oldEnd;
      if (symbol.change !== 'moved' || (symbol.old && symbol.new)) return [symbol];
      if (isInside) return [];
      [oldEnd, newEnd] = [symbol.old?.[1] ?? oldEnd, symbol.new?.[1] ?? newEnd];
      return [symbol];
    });
  });
}
