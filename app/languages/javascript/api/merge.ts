import { acyclic, firstOf, inTurn } from '../../lookups';
import { type Declaration, type Scope, type ScopedName, declaration } from '../../surface';

/** What exists at run time says more about a name than the type that shares it. */
const KINDS: Declaration['kind'][] = ['class', 'function', 'value', 'module', 'interface', 'type', 'unknown'];

export function mergeNames(parts: ScopedName[]): ScopedName {
  if (parts.length === 1) return parts[0]!;
  const { path, line } = parts[0]!;
  return {
    path,
    line,
    inherited: parts[0]!.inherited,
    settled: parts.every((part) => part.settled !== null) ? parts.map((part) => part.settled).join() : null,
    resolve: acyclic(declaration('unknown', { path, line }), async () =>
      mergeDeclarations(await inTurn(parts, (part) => part.resolve())),
    ),
  };
}

export function mergeScopes(parts: (Scope | null)[]): Scope | null {
  const scopes = parts.filter((scope) => scope !== null);
  if (scopes.length <= 1) return scopes[0] ?? null;
  const owners = acyclic(new Map<string, Set<Scope>>(), async () => {
    const found = new Map<string, Set<Scope>>();
    for (const scope of scopes)
      for (const name of await scope.names()) found.set(name, (found.get(name) ?? new Set<Scope>()).add(scope));
    return found;
  });
  return {
    names: async () => [...(await owners()).keys()],
    find: acyclic<ScopedName | undefined, string>(undefined, async (name) => {
      const asked = (await owners()).get(name) ?? [];
      const found = (await inTurn(asked, (scope) => scope.find(name))).filter((each) => each !== undefined);
      return found.length > 0 ? mergeNames(found) : undefined;
    }),
    doubt: async (name) => (await firstOf(scopes, (scope) => scope.doubt(name))) ?? null,
  };
}

/** Overloads, and an interface, a value and a namespace of one name, are one thing to a caller. */
export function mergeDeclarations(all: Declaration[]): Declaration {
  const parts = [...new Set(all)].toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  if (parts.length === 1) return parts[0]!;
  return {
    ...parts[0]!,
    callable: parts.some((part) => part.callable) || (parts.every((part) => part.callable === false) ? false : null),
    deprecated: parts.every((part) => part.deprecated),
    signatures: parts.flatMap((part) => part.signatures),
    async fingerprint() {
      const prints = await inTurn(parts, (part) => part.fingerprint());
      return prints.includes(null) ? null : prints.join('\0');
    },
    scope: acyclic<Scope | null>(null, async () => mergeScopes(await inTurn(parts, (part) => part.scope()))),
  };
}
