import coerce from 'semver/functions/coerce.js';
import { SIDES, type Side } from '../../model/report';
import { typesPackageOf } from '../../model/types-packages';
import type { Checker } from '../checker';
import type { AskedMove } from '../question';
import { newErrorsIn } from './check';
import { SOURCES } from './programs';

/** DefinitelyTyped numbers its releases by the major and minor version that they describe, and often lags behind. */
function seriesOf(version: string): string {
  const { major = 0, minor = 0 } = coerce(version) ?? {};
  return major > 0 ? `${major}` : `0.${minor}`;
}

export const typescriptChecker: Checker = {
  name: 'typescript',
  ecosystem: 'npm',
  files: SOURCES,
  check: newErrorsIn,
  async companions(moves, install, folder) {
    const companions: AskedMove[] = [];
    for (const move of moves) {
      const name = typesPackageOf((move.old ?? move.new)!.name);
      const locked = await install.find(name, folder);
      if (!locked || !move.old || !move.new || moves.some((each) => each.new?.name === name)) continue;
      const [from, to] = SIDES.map((side) => seriesOf(move[side]!.version));
      const sideOf = (side: Side) => {
        const { version } = move[side]!;
        const range = `<=${coerce(version)?.major}.${coerce(version)?.minor}`;
        const isLocked = seriesOf(version) === seriesOf(locked.version);
        return isLocked
          ? { name, version: locked.version }
          : { name, version: range, from: { ecosystem: 'npm', name, version: range } };
      };
      if (from !== to) companions.push({ ...move, old: sideOf('old'), new: sideOf('new') });
    }
    return companions;
  },
};
