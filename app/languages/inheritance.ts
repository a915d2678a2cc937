import { hash } from 'node:crypto';
import { acyclic, firstOf, inTurn } from './lookups';
import type { Scope, ScopedName } from './surface';

type Bases = () => ScopedName[] | Promise<ScopedName[]>;

/** Each class is compared with all that it inherits, so a longer chain of bases is cut, as if it left the package. */
export const MAX_ANCESTORS = 32;

/** A class or an interface with what it inherits. `doubt` is asked about a name that none of them has. */
export function inheritingScope(own: Scope, bases: Bases): Scope {
  const scopes = acyclic<(Scope | null)[]>([], async () =>
    inTurn(await bases(), async (base) => {
      const scope = await (await base.resolve()).scope();
      return ((await scope?.ancestors?.()) ?? 0) < MAX_ANCESTORS ? scope : null;
    }),
  );
  return {
    ancestors: acyclic(0, async () =>
      (await inTurn(await scopes(), (scope) => scope?.ancestors?.() ?? 0)).reduce(
        (most, each) => Math.max(most, each + 1),
        0,
      ),
    ),
    names: acyclic<string[]>([], async () => [
      ...new Set((await inTurn([own, ...(await scopes())], (scope) => scope?.names() ?? [])).flat()),
    ]),
    find: acyclic<ScopedName | undefined, string>(undefined, async (name) => {
      const found = await own.find(name);
      if (found) return found;
      const inherited = await firstOf(await scopes(), (scope) => scope?.find(name));
      return inherited && { ...inherited, inherited: true };
    }),
    doubt: acyclic<string | null, string>(null, async (name) => {
      const all = await scopes();
      if (all.includes(null)) return 'it may be inherited from a base that is not in this package';
      return (await firstOf([own, ...all], (scope) => scope!.doubt(name))) ?? null;
    }),
  };
}

/** Stands for a declaration's own content with that of all that it inherits. */
export function inheritingFingerprint(own: string, bases: Bases): () => string | null | Promise<string | null> {
  return acyclic<string | null>(null, async () => {
    const prints = await inTurn(await bases(), async (base) => {
      if (base.settled !== null) return base.settled;
      const declared = await base.resolve();
      return declared.kind === 'unknown' ? '' : declared.fingerprint();
    });
    if (prints.length === 0) return own;
    return prints.includes(null) ? null : hash('sha256', [own, ...prints].join('\0'));
  });
}
