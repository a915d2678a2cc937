import { hash } from 'node:crypto';
import { acyclic, firstOf, inTurn } from './lookups';
import type { Scope, ScopedName } from './surface';

type Bases = () => ScopedName[] | Promise<ScopedName[]>;

/** A class or an interface with what it inherits. `doubt` is asked about a name that none of them has. */
export function inheritingScope(own: Scope, bases: Bases): Scope {
  const scopes = acyclic<(Scope | null)[]>([], async () =>
    inTurn(await bases(), async (base) => (await base.resolve()).scope()),
  );
  return {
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
