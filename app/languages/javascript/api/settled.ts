import { SIDES, type Sides } from '../../../model/report';
import type { ApiSources } from '../../surface';
import { isTyped } from '../resolve';

/** Without any of these, all that a file exports is declared in it. */
const PASSES_ON =
  /\bexport\s*(?:type\s*)?(?:\*|\{\s*[^\s}]|=|import\b|default\s+[\w$]+[ \t]*;?$)|\bimport\(|\bexports\b|<reference\s+path|\bdeclare\s+(?:module|global)\b/m;

/** Tells, for both sides, whether a file is unchanged and so is all that it exports. */
export function settledFiles(sources: Sides<ApiSources>): (path: string) => boolean {
  const { files, isUnchanged } = sources.new;
  const typesAreUnchanged = SIDES.every((side) => [...sources[side].entries.keys()].filter(isTyped).every(isUnchanged));
  const known = new Map<string, boolean>();
  return (path) => {
    if (!isUnchanged(path)) return false;
    if (!known.has(path))
      known.set(path, (typesAreUnchanged && isTyped(path)) || !PASSES_ON.test(files.text(path) ?? 'exports'));
    return known.get(path)!;
  };
}
