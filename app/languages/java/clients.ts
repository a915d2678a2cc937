import { type NameRules, addImport, addMembers, qualifiedAt, usageByNames } from '../qualified-names';
import { type Clients, spelling } from '../usage';
import { readJava } from './read';

/** By custom, a package's parts start with small letters, and a class with a capital. */
const packageParts = (parts: string[]) => parts.findIndex((part) => /^\p{Lu}/u.test(part));

const RULES: NameRules = {
  separator: '.',
  readImport(trees, at, { usage, bound, wildcards }) {
    if (trees[at]!.text !== 'import') return undefined;
    const first = at + (trees[at + 1]?.text === 'static' ? 2 : 1);
    const parts = qualifiedAt(trees, first, '.');
    const names = parts.map(({ text }) => text);
    const inPackage = packageParts(names) < 0 ? names.length : packageParts(names);
    const module = addImport(usage, names.slice(0, inPackage).join('.'), trees[at]!.line);
    const target = addMembers(usage, module, parts.slice(inPackage));
    const end = first + 2 * parts.length;
    if (trees[end]?.text === '*') wildcards.push(target);
    else bound.set(names.at(-1) ?? '', target);
    return end;
  },
  moduleParts: packageParts,
};

export const JAVA_CLIENTS: Clients = {
  files: /\.java$/,
  otherFiles: /\.(?:kts?|scala|groovy)$/,
  separator: '.',
  spells: spelling(''),
  usageOf: (text) => usageByNames(text, readJava, RULES),
};
