// Turns what an outline describes into the declarations that are compared.
import { groupedBy } from '../../../model/multimap';
import { lazily } from '../../lookups';
import { type Declaration, type Spot, type ScopedName, declaration, scopeOfNames } from '../../surface';
import type { Described } from '../outline/model';
import { mergeDeclarations } from './merge';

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
  const { kind, line, optional = false, deprecated = false, type, signatures = [], members } = described;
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
