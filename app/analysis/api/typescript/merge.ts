import { type Declaration, type Member, type Scope, acyclic, lazily } from '../surface';

/** What exists at run time says more about a name than the type that shares it. */
const KINDS: Declaration['kind'][] = ['class', 'function', 'value', 'module', 'interface', 'type', 'unknown'];

export function mergeScopes(parts: (Scope | null)[]): Scope | null {
  const scopes = parts.filter((scope) => scope !== null);
  if (scopes.length <= 1) return scopes[0] ?? null;
  const find = acyclic<Member | undefined>(undefined, (name) => {
    const members = scopes.flatMap((scope) => scope.find(name) ?? []);
    if (members.length <= 1) return members[0];
    return {
      ...members[0]!,
      settled: null,
      resolve: lazily(() => mergeDeclarations(members.map((member) => member.resolve()))),
    };
  });
  return {
    names: () => scopes.flatMap((scope) => scope.names()),
    find,
    doubt: (name) => scopes.map((scope) => scope.doubt(name)).find(Boolean) ?? null,
  };
}

/** Overloads, and an interface, a value and a namespace of one name, are one thing to a caller. */
export function mergeDeclarations(all: Declaration[]): Declaration {
  const parts = [...new Set(all)].toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  if (parts.length === 1) return parts[0]!;
  return {
    ...parts[0]!,
    deprecated: parts.every((part) => part.deprecated),
    signatures: parts.flatMap((part) => part.signatures),
    fingerprint() {
      const prints = parts.map((part) => part.fingerprint());
      return prints.includes(null) ? null : prints.join('\0');
    },
    scope: lazily(() => mergeScopes(parts.map((part) => part.scope()))),
  };
}
