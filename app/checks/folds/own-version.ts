import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { oncePer } from '../../model/once';
import type { FoldInput, Neighbours } from './input';

type Place = Pick<FoldInput, 'pair' | 'comparison' | 'language'>;

/** A manifest may call anything its version, code included. */
const PLAIN_VERSION = /^\d+\.\d[\w.+-]{0,60}$/;

/** Nothing acts on a version in these. */
const PROSE =
  /\.(?:md|markdown|rst|adoc|rdoc|pot?|\d)$|(?:^|\/)(?:README|NOTICE|LICEN[CS]E|CHANGE[A-Z]*|HISTORY|NEWS)(?:\.txt)?$/;
const SAYS_VERSION = /^(?:version|ver|v|release|revision)$/;
/** Words that leave a name the package's own, as in `SDK_VERSION` and `demo-node/1.0.0`. */
const NEUTRAL =
  /^(?:pkg|package|lib|library|sdk|client|cli|app|own|current|full|raw|string|str|number|get|bundle|implementation|js|node|py|python|ruby|java|rust|rs|go)$/;
const TYPE = String.raw`(?: ?: ?(?:& ?(?:'static )?str|string|str|Final(?: ?\[ ?str ?\])?) ?(?==))?`;
const GIVES = String.raw`(?::=|=>|=(?: ?str ?\()?|:|\(|>(?! ?["'\x60]))?`;
/** The name that a version is given to, or that it follows. A shell's `"$version" = 1.0.0` is a comparison. */
const LABEL = new RegExp(
  String.raw`(?<![\w$-])([\w-]+)(?:\$\d+)?${TYPE}(?:["'\x60] ?,|[\\"'\x60\] ]{0,4}${GIVES})[ \\]{0,3}(?:["'\x60]{1,3}|[/@])?[v-]?$`,
);
const BANNER = /user.?agent|^\s*\/\*[*!]|@license|@preserve/i;
const COMPARED = {
  before: /(?:[=!]=|[<>]=|\s[<>]|\b(?:case|when))[\s(]*["'`]*v?$/,
  after: /^["'`]?\s*(?:[=!]=|[<>]=?\s)/,
};
/** All that a file named `version.js` need say. */
const WHOLE_VALUE = /(?:^|default|exports\s*=|return)\s*["'`]?v?$/;
const CONTEXT_LENGTH = 120;

const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .toLowerCase()
    .match(/[a-z]+|\d+/g) ?? [];

/** The same digits may be a dependency's version, or a limit that the code tests for. */
function isOwnVersion({ before, after }: Neighbours, { pair, comparison }: Place): boolean {
  if (PROSE.test(pair.path)) return true;
  if (COMPARED.before.test(before) || COMPARED.after.test(after)) return false;
  const own = wordsOf(comparison.new.identity.name ?? '');
  const namesOwn = (name = '') => {
    const words = wordsOf(name).filter((word) => own.includes(word) || !NEUTRAL.test(word));
    return words.length > 0 && words.every((word) => own.includes(word) || SAYS_VERSION.test(word));
  };
  return (
    BANNER.test(before) ||
    namesOwn(LABEL.exec(before.replace(/\s+/g, ' ').replace(/(?<=[ /@"'`])v$/, ''))?.[1]) ||
    (WHOLE_VALUE.test(before) && namesOwn(posix.parse(pair.path).name))
  );
}

const replacementFor = oncePer((comparison: Comparison) => {
  const [from, to] = [comparison.old.identity.version, comparison.new.identity.version];
  const isPlain = (version: string | null): version is string => version !== null && PLAIN_VERSION.test(version);
  if (!isPlain(from) || !isPlain(to) || from === to) return null;
  return {
    pattern: new RegExp(`(?<!\\d\\.?)${from.replace(/[.+]/g, '\\$&')}(?!\\.?\\d)`, 'g'),
    to,
    isShort: !/\..*\./.test(from),
  };
});

/** A literal or a line, with the new version wherever it states the package's old one. Folds and findings share this rule. */
export function withOwnVersion(text: string, input: Place, neighbours = (): Neighbours => ({ before: '', after: '' })) {
  const { comparison, language } = input;
  const replacement = replacementFor(comparison);
  // Outside a string, 1.5 is as likely to be a number.
  if (!replacement || (replacement.isShort && !language && !/version/i.test(text))) return text;
  return text.replace(replacement.pattern, (found, at: number) => {
    const [outer, end] = [neighbours(), at + found.length];
    const before = (outer.before + text.slice(Math.max(0, at - CONTEXT_LENGTH), at)).slice(-CONTEXT_LENGTH);
    const after = text.slice(end, end + CONTEXT_LENGTH) + outer.after;
    return isOwnVersion({ before, after }, input) ? replacement.to : found;
  });
}
