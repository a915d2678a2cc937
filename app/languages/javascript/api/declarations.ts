// Turns what an outline describes into the declarations that are compared.
import { groupedBy } from '../../../model/multimap';
import { acyclic, firstOf, inTurn, lazily } from '../../lookups';
import {
  type Declaration,
  type Scope,
  type ScopedName,
  type Spot,
  declaration,
  lazyName,
  scopeOfNames,
} from '../../surface';
import type { Described } from '../outline/model';

/** What exists at run time says more about a name than the type that shares it. */
const KINDS: Declaration['kind'][] = ['class', 'function', 'value', 'module', 'interface', 'type', 'unknown'];

export function mergeNames(parts: ScopedName[]): ScopedName {
  if (parts.length === 1) return parts[0]!;
  const settled = parts.every((part) => part.settled !== null) ? parts.map((part) => part.settled).join() : null;
  const merged = async () => mergeDeclarations(await inTurn(parts, (part) => part.resolve()));
  return { ...lazyName(parts[0]!, merged, settled), inherited: parts[0]!.inherited };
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

/** A type without what does not change it: comments, layout, the kind of quotes, a bundler's `$1` suffixes. */
function typeText(written: string | null | undefined): string | null {
  if (!written) return null;
  return written
    .replace(/("[^"\n]*"|'[^'\n]*')|\/\*[^]*?\*\/|\/\/.*/g, (_, quoted?: string) =>
      quoted ? `"${quoted.slice(1, -1)}"` : '',
    )
    .replace(/\s+/g, ' ')
    .replace(/^:? ?\|? ?|(?<=\w)\$\d+\b|(?<=[{[(<]) |[;,]? ?(?=[}\])>])/g, '')
    .replace(/ ?([|&]) ?/g, ' $1 ')
    .replace(/ ?([,;:]) ?/g, (_, sign: string) => (sign === ':' ? ': ' : ', '))
    .trim();
}

/** `base` is the place of the binding that the lines count from. */
export function declarationOf(described: Described, base: Spot, typeNamed: Declaration['typeNamed']): Declaration {
  const {
    kind,
    line,
    optional = false,
    deprecated = false,
    type,
    signatures = [],
    members,
    typeParameters,
  } = described;
  const scope = lazily(() => {
    const byName = [...groupedBy(members!, ({ name }) => name!)];
    const merged = (all: Described[]): ScopedName => {
      const parts = () => all.map((each) => declarationOf(each, base, typeNamed));
      const resolve = lazily(() => ({
        ...mergeDeclarations(parts()),
        type: typeText(all.find((each) => each.type)?.type),
      }));
      const settled = JSON.stringify(all, (key, value: unknown) => (key === 'line' ? undefined : value));
      return { path: base.path, line: base.line + all[0]!.line, settled, resolve };
    };
    const names = new Map(byName.map(([name, all]) => [name, merged(all)]));
    return scopeOfNames(names, () => (names.has('[]') ? 'not all of its members could be listed' : null));
  });
  return declaration(
    kind,
    { path: base.path, line: base.line + line },
    {
      optional,
      deprecated,
      type: typeText(type),
      typeParameters,
      signatures: signatures.map((signature) => ({
        ...signature,
        line: base.line + signature.line,
        parameters: signature.parameters.map((each) => ({
          ...each,
          line: base.line + each.line,
          type: typeText(each.type),
        })),
        returns: typeText(signature.returns),
      })),
      ...(members && { scope }),
      ...(described.plain && { callable: false }),
      ...(typeNamed && { typeNamed }),
    },
  );
}
