import { isDeepStrictEqual } from 'node:util';
import validRange from 'semver/ranges/valid.js';
import { entriesOf, tableIn, textIn } from '../manifest';
import { manifestText } from '../roots';
import { type SourceRules, packedUnless } from '../source-rules';
import { INSTALL_HOOKS } from './manifest-hooks';

const PATH = 'package.json';
/** Publishing tools set these. None changes what is installed or run. */
const STAMPED = /^(?:gitHead|version|_\w+)$/;
/** They drop these, which only matter in the repository. */
const DROPPED = /^(?:devDependencies|packageManager|pnpm|publishConfig|private|workspaces)$/;

const parse = (text: string) => tableIn(JSON.parse(text));

/** Node takes the first condition that holds, and TypeScript the first range, so there the order of the keys counts. */
function inOrder(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inOrder);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, inOrder(each)] as const);
  return entries.every(([key]) => /^[.#]/.test(key)) ? Object.fromEntries(entries) : { entries };
}

const meansTheSame = (field: string, a: unknown, b: unknown) =>
  /^(?:exports|imports|typesVersions)$/.test(field)
    ? isDeepStrictEqual(inOrder(a), inOrder(b))
    : isDeepStrictEqual(a, b);

/** The fields of a packed manifest that pnpm, Yarn or Lerna would not have made of the repository's. */
function strangersIn(packed: Record<string, unknown>, source: Record<string, unknown>): string[] {
  const overrides = tableIn(source.publishConfig);
  const ofTable = (field: string, agrees: (key: string, value: unknown, original: unknown) => boolean) => {
    const [values, originals] = [tableIn(packed[field]), tableIn(source[field])];
    return Object.keys({ ...values, ...originals })
      .filter((key) => values[key] !== originals[key] && !agrees(key, values[key], originals[key]))
      .map((key) => `${field}.${key}`);
  };
  return Object.keys({ ...packed, ...source }).flatMap((field) => {
    const value = packed[field];
    if (STAMPED.test(field) || meansTheSame(field, value, source[field])) return [];
    if (value === undefined ? DROPPED.test(field) : meansTheSame(field, value, overrides[field])) return [];
    if (field === 'publishConfig')
      return entriesOf(value).every(([key, each]) => meansTheSame(key, each, overrides[key])) ? [] : [field];
    if (field === 'scripts')
      return ofTable(field, (key, script) => script === undefined && !INSTALL_HOOKS.includes(key));
    if (!/^(?:d|(?:dev|peer|optional)D)ependencies$/.test(field)) return [field];
    return ofTable(
      field,
      (_, range, original) => /^(?:workspace|catalog):/.test(String(original)) && validRange(textIn(range)) !== null,
    );
  });
}

export const npmSource: SourceRules = {
  claims({ entries, origin }) {
    const { repository, gitHead } = parse(manifestText(entries.get(PATH)));
    const [stated, packed] = [textIn(origin?.manifest?.gitHead), textIn(gitHead)];
    const commit = stated ?? packed;
    return {
      address: textIn(repository) ?? textIn(tableIn(repository).url) ?? null,
      recorded: commit ? { commit, where: stated ? "the registry's gitHead" : "package.json's gitHead" } : null,
      folder: textIn(tableIn(repository).directory) ?? null,
    };
  },
  manifestPaths: /(?:^|\/)package\.json$/,
  declares: (text, name) => parse(text).name === name,
  checkPacked: (entry, { counterpart }) =>
    entry.path === PATH && counterpart !== ''
      ? packedUnless(
          strangersIn(parse(manifestText(entry)), parse(counterpart)),
          "Its entry points, dependencies and hooks are the repository's.",
        )
      : null,
};
