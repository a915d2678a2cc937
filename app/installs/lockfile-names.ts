import { sep } from 'node:path';
import type { Sides } from '../model/report';

/** The shortest ends of two paths that tell them apart. */
export function distinctLabels(paths: Sides<string>): Sides<string> {
  const [from, to] = [paths.old.split(sep), paths.new.split(sep)];
  const parts =
    1 +
    Math.max(
      0,
      from.toReversed().findIndex((part, at) => part !== to.at(-1 - at)),
    );
  return { old: from.slice(-parts).join('/'), new: to.slice(-parts).join('/') };
}
