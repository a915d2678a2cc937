import { oncePer } from '../../../model/once';
import { countUpTo } from '../../positions';
import { isBareString } from '../docstrings';
import { stringAt, textOfRun } from '../spans';
import { type Statement, eachStatement } from '../statements';
import { NAME, type Tokens } from '../tokenize';
import type { Namespace } from './model';

const WRITES_ANY_GLOBAL =
  /\b(?:globals|vars|locals)\(\)(?:\[[^\]]{1,200}\]\s*=[^=]|\.update|\.setdefault)|= ?(?:globals|vars|locals)\(\)$|sys\.modules\[__name__\]|^[\w, ]{0,200}?\b__getattr__\b[^=\n]{0,200}=/m;
const WRITES_ANY_MEMBER = /setattr\((?:self|cls), *[^"' ]|self\.__dict__\.update/;
/** A `__getattr__` with any of these looks the name up elsewhere, and not just among names that it spells out. */
const LOOKS_UP = /\bgetattr\(|import_module|__import__|\.get\(|\[\w+\]|return [\w.]+\(\w/;
/** A file without any of these names makes none at run time. */
const HINT = /__getattr|(?:setattr|update|globals|vars|locals|modules)\b/y;
const keyAt = (text: string, at: number) =>
  ((text.charCodeAt(at) << 8) ^ (text.charCodeAt(at + 1) << 4) ^ text.charCodeAt(at + 2)) & 0x7fff;
/** By the key of their first three letters. */
const MAY_HINT = new Uint8Array(0x8000);
for (const name of HINT.source.match(/\w{3,}/g)!) MAY_HINT[keyAt(name, 0)] = 1;

const hintsOf = oncePer(({ text, types, starts, ends }: Tokens): number[] => {
  const found: number[] = [];
  for (let at = 0; at < types.length; at++) {
    if (types[at] !== NAME || ends[at]! - starts[at]! < 4 || MAY_HINT[keyAt(text, starts[at]!)] === 0) continue;
    HINT.lastIndex = starts[at]!;
    if (HINT.test(text)) found.push(at);
  }
  return found;
});

/** Whether a run of tokens has a name by which others are made at run time. */
const hintsAtNames = (tokens: Tokens, first: number, end: number): boolean =>
  countUpTo(hintsOf(tokens), end - 1) > countUpTo(hintsOf(tokens), first - 1);

const isHook = (tokens: Tokens, { word, first }: Statement) =>
  word === 'def' && /^__getattr(?:ibute)?__$/.test(textOfRun(tokens, first + 1));

/** Tells which names a module or a class may provide without binding them. */
export function madeAtRunTime(tokens: Tokens, body: readonly Statement[], isClass: boolean): Namespace['makes'] {
  const [first, end] = [body[0]?.first ?? 0, body.at(-1)?.after ?? 0];
  if (!hintsAtNames(tokens, first, end)) return [];
  let [makesAny, hasHook] = [false, false];
  eachStatement(body, { holder: '', inHook: false }, (statement, { holder, inHook }) => {
    const written = isBareString(tokens, statement) ? '' : textOfRun(tokens, statement.first, statement.end);
    // Copying and unpickling also fill `__dict__`, but only with what another instance had.
    makesAny ||= isClass
      ? holder !== '__setstate__' && WRITES_ANY_MEMBER.test(written)
      : WRITES_ANY_GLOBAL.test(written);
    makesAny ||= inHook && LOOKS_UP.test(written);
    const opensHook = holder === '' && isHook(tokens, statement);
    hasHook ||= opensHook;
    const isDefinition = statement.word === 'def' || statement.word === 'class';
    return { holder: isDefinition ? textOfRun(tokens, statement.first + 1) : holder, inHook: inHook || opensHook };
  });
  if (makesAny) return 'any';
  const spelt = Array.from({ length: hasHook ? end - first : 0 }, (_, at) => stringAt(tokens, first + at));
  return [...new Set(spelt)].filter((name) => name !== undefined && /^\w+$/.test(name)) as string[];
}
