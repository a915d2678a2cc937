import { type FilePair, type Oddity, SIDES, type Side, type SideSummary } from '../../app/model/report';
import { useComparison } from './store';

const byPath = new WeakMap<SideSummary, Map<string | null, Oddity[]>>();

/** What is odd about either entry of a file. */
export function useOddities(file: FilePair): (Oddity & { side: Side })[] {
  const sides = useComparison((state) => state.sides);
  return SIDES.flatMap((side) => {
    const path = file[`${side}Path`];
    if (!sides || path === null) return [];
    if (!byPath.has(sides[side]))
      byPath.set(
        sides[side],
        Map.groupBy(sides[side].oddities, (oddity) => oddity.path),
      );
    return (byPath.get(sides[side])!.get(path) ?? []).map((oddity) => ({ ...oddity, side }));
  });
}
