// Which upgrade causes an error: the one whose declarations it rests on, or else the one without which it goes away.
import { packageOfTypes } from '../../model/types-packages';
import type { CheckerTask, Move, Package } from '../checker';
import type { Declared } from './declarations';
import type { Source, VirtualInstall } from './virtual-install';

export class Blame {
  private readonly moveOf = new Map<Package, Move>();

  constructor(private readonly task: CheckerTask) {
    for (const move of task.moves) for (const pkg of [move.old, move.new]) if (pkg) this.moveOf.set(pkg, move);
  }

  /** A package and its `@types` move together, under the package's name. */
  private leaderOf(move: Move): Move {
    const name = packageOfTypes(move.name);
    const goesAlong = (each: Move) => (each.old && each.new) || (!each.old === !move.old && !each.new === !move.new);
    const owners = this.task.moves.filter((each) => each.name === name && goesAlong(each));
    return name === move.name ? move : (owners.find((each) => (each.new ?? each.old)!.direct) ?? owners[0] ?? move);
  }

  /** The upgrade that brings a package: its own, or that of the direct dependency through which the compiler came to it. */
  of(pkg: Package, install: VirtualInstall): Move | undefined {
    const own = this.moveOf.get(pkg);
    if (!own) return undefined;
    const reached = new Set([pkg]);
    for (const each of reached) {
      const askers = install.askers.get(each) ?? [];
      if (this.moveOf.has(each) && askers.includes(null)) return this.leaderOf(this.moveOf.get(each)!);
      for (const asker of askers) if (asker && this.moveOf.has(asker)) reached.add(asker);
    }
    return this.leaderOf(own);
  }

  among(declarations: Declared[], install: VirtualInstall): Move[] {
    return declarations.flatMap(({ pkg }) => this.of(pkg, install) ?? []);
  }

  /** The upgrades that the compiler has looked into so far. */
  seenIn(install: VirtualInstall): Move[] {
    return [...new Set([...install.askers.keys()].flatMap((pkg) => this.of(pkg, install) ?? []))];
  }

  /** The new install, with one upgrade and its `@types` put back. */
  without(leader: Move): Source {
    const { old: before, new: after } = this.task.installs;
    const back = this.task.moves.filter((move) => this.leaderOf(move) === leader);
    const olds = new Set(back.flatMap((move) => move.old ?? []));
    return {
      packages: after.packages,
      gives: after.gives,
      open: (pkg) => (olds.has(pkg) ? before : after).open(pkg),
      find: async (name, from, range) => {
        // An old package keeps its own dependencies. Its peers come without a range, and are the new side's.
        if (typeof from !== 'string' && olds.has(from) && range !== undefined) {
          const needed = await before.find(name, from, range);
          if (needed && this.moveOf.has(needed) && !needed.direct) return olds.add(needed) && needed;
        }
        const found = await after.find(
          name,
          typeof from !== 'string' && olds.has(from) && range === undefined ? this.task.folder : from,
          range,
        );
        const move = back.find((each) => each.name === name && each.new === found);
        return move ? move.old : found;
      },
    };
  }
}
