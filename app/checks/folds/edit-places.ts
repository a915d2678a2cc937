// Says where in its file an edit is made, in terms that hold in every build of that file.
import { holderFinder, lastPartOf, unpackDefinitions } from '../../languages/definitions';
import { countUpTo } from '../../languages/positions';
import { lineText } from '../../languages/tokens';
import type { Edit, FoldInput } from './input';

/** A bundler adds `$1` to a name that is taken, and an older target turns a method into an assignment. */
const bareName = (name: string) => lastPartOf(name).replace(/\$\d+$/, '');

/** Returns a function that names the function around an edit, and which of the lines like it there the edit is at. */
export function placeFinder({ sources, facts }: FoldInput, edits: readonly Edit[]): (edit: Edit) => string {
  const count = Math.min(sources.old.starts.length - 1, edits.at(-1)!.within.old[1] + 1);
  const definitions = facts.old ? unpackDefinitions(facts.old.definitions) : [];
  const holderOf = holderFinder(definitions);
  const textAt = (line: number) => lineText(sources.old, line).trim();
  const alike = new Map(edits.flatMap(({ old: [first] }) => (first ? [[textAt(first.index), [] as number[]]] : [])));
  // Looking a line up hashes all of it, so its length and its first character are tried before.
  const gistOf = (text: string) => (text.length << 7) ^ text.charCodeAt(0);
  const gists = new Set([...alike.keys()].map(gistOf));
  for (let line = 0; alike.size > 0 && line < count; line++) {
    const text = textAt(line);
    if (gists.has(gistOf(text))) alike.get(text)?.push(line);
  }

  return (edit) => {
    const isInsertion = edit.old.length === 0;
    const line = edit.old[0]?.index ?? edit.within.old[0];
    let holder = line < count ? holderOf(line) : null;
    // Lines that are put before a definition are not in it.
    if (isInsertion && holder?.start === line) holder = holder.holder;
    while (holder && holder.kind === 'namespace') holder = holder.holder;
    const name = bareName(holder?.name ?? '');
    if (isInsertion) return name;
    const same = alike.get(textAt(line))!;
    return `${name} ${countUpTo(same, line) - countUpTo(same, (holder?.start ?? 0) - 1)}`;
  };
}
