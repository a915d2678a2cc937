// A type parameter is known to callers by its position, so the old side takes the new side's names before the two are compared.
import type { Declaration, Signature } from '../../languages/surface';

export type Renames = ReadonlyMap<string, string>;

type Generic = Pick<Declaration, 'typeParameters'>;

/** `outer` are those of what holds the two. */
export function renamesBetween(before: Generic, after: Generic | undefined, outer: Renames): Renames {
  const [from = [], to = []] = [before.typeParameters, after?.typeParameters];
  if (from.length === 0) return outer;
  // Where their number changed, a name that is still there is more likely the same parameter than its position is.
  const isShifted = from.length !== to.length && from.some((name, at) => to.includes(name) && to[at] !== name);
  const renames = new Map([...outer, ...from.map((name, at) => [name, (!isShifted && to[at]) || name] as const)]);
  return new Map([...renames].filter(([name, now]) => name !== now));
}

function renamedIn<Text extends string | null>(text: Text, renames: Renames): Text {
  if (text === null || renames.size === 0) return text;
  return text.replace(/"[^"]*"|(?<![\w$]\.)[\w$]+/g, (word) => renames.get(word) ?? word) as Text;
}

function renamedSignature(before: Signature, after: Signature | undefined, outer: Renames): Signature {
  const renames = renamesBetween(before, after, outer);
  if (renames.size === 0) return before;
  const parameters = before.parameters.map((each) => ({ ...each, type: renamedIn(each.type, renames) }));
  return { ...before, parameters, returns: renamedIn(before.returns, renames) };
}

export function withRenames(before: Declaration, after: Declaration, renames: Renames): Declaration {
  const isPaired = before.signatures.length === after.signatures.length;
  const demands = Object.entries(before.demands ?? {}).map(([text, grade]) => [renamedIn(text, renames), grade]);
  return {
    ...before,
    type: renamedIn(before.type, renames),
    demands: Object.fromEntries(demands) as NonNullable<Declaration['demands']>,
    signatures: before.signatures.map((each, at) =>
      renamedSignature(each, isPaired ? after.signatures[at] : undefined, renames),
    ),
  };
}
