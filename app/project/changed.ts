// Whether the code behind a use changed, though nothing says that the use breaks.
import type { ReadFile } from '../analysis/read-files';
import type { Reached } from '../graph/definitions';
import { groupedBy } from '../model/multimap';
import type { JudgedUse } from './uses';

const lastParts = (name: string, count: number) => name.split(/\.|::/).slice(-count).join('.');

/** Returns a function that says how the code of a use changed. It gives null where no change was found. */
export function changesOfCode(files: readonly ReadFile[], leadsToChange: Map<Reached, string> | undefined) {
  const byPath = new Map(files.map((file) => [file.pair.path, file]));
  const units = [...(leadsToChange?.keys() ?? [])];
  const unitsByName = groupedBy(units, ({ unit }) => unit.name);
  const unitsByCaller = groupedBy(
    units.flatMap((unit) =>
      [...unit.callers].flatMap((caller) => ('unit' in caller ? [] : { unit, key: `${caller.line} ${caller.path}` })),
    ),
    ({ key }) => key,
  );

  function unitFor({ symbol, code, path, line, touch }: JudgedUse): Reached | undefined {
    const [name, qualified] = [lastParts(symbol, 1), lastParts(symbol, 2)];
    const named = (unitsByCaller.get(`${line} ${path}`) ?? []).map(({ unit }) => unit);
    const isWhole = !touch.from?.from || /^(?:default|)$/.test(name);
    const holds = ({ path: file, unit }: Reached) =>
      file === code?.path && unit.start < code.line! && code.line! <= unit.end;
    return (
      unitsByName.get(qualified)?.[0] ??
      unitsByName.get(name)?.find(holds) ??
      named.find(
        (each) =>
          each.unit.name === name ||
          (isWhole && named.length === 1 && !code) ||
          (holds(each) && (each.unit.methods.size === 0 || each.unit.start === code!.line! - 1)),
      )
    );
  }

  return (use: JudgedUse): string | null => {
    const unit = unitFor(use);
    if (unit) {
      const changed = leadsToChange!.get(unit)!;
      return changed === unit.unit.name ? 'its code changed' : `it leads to ${changed}, which changed`;
    }
    const { code } = use;
    const name = lastParts(use.symbol, 1);
    const symbols = (code?.side === 'new' && byPath.get(code.path!)?.roles.symbols) || [];
    const isChanged = symbols.some(
      (each) =>
        each.running > 0 &&
        each.change !== 'moved' &&
        lastParts(each.name, 1) === name &&
        each.new &&
        each.new[0] < code!.line! &&
        code!.line! <= each.new[1],
    );
    return isChanged ? 'its code changed' : null;
  };
}
