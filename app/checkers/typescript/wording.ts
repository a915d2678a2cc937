// Tare's own sentence for one of the compiler's errors. It holds only names that a package declares.
import { type Diagnostic, type Program, SymbolFlags } from 'typescript-7/async';
import { bySide, type Sides } from '../../model/report';
import type { NewError } from '../checker';
import type { Declared } from './declarations';
import { withPlainPaths } from './virtual-install';

export const UNRESOLVED = new Set([2307, 2792, 2882]);
const NOT_PORTABLE = 2883;
const UNTYPED = 7016;
const NO_COMPONENT = 2786;
const GONE = new Set([2304, 2305, 2339, 2353, 2459, 2460, 2503, 2551, 2552, 2561, 2614, 2694, 2724, 2833]);
const ARGUMENT_COUNT = new Set([2554, 2555, 2575]);
const TYPE_ARGUMENTS = new Set([2314, 2315, 2344, 2558, 2707]);
const UNCALLABLE = new Set([2348, 2349, 2351]);
const MAX_DECLARATION_LINES = 400;

const KINDS: [SymbolFlags, string][] = [
  [SymbolFlags.Class, 'class'],
  [SymbolFlags.Function, 'function'],
  [SymbolFlags.Method, 'method'],
  [SymbolFlags.Property | SymbolFlags.Accessor, 'property'],
  [SymbolFlags.Interface | SymbolFlags.TypeAlias, 'type'],
  [SymbolFlags.Module, 'namespace'],
];

/** The compiler names a module by its quoted path, and what has no name by two underscores and a word. */
const nameOf = ({ symbol, alias }: Declared) =>
  [alias, symbol?.name].find((name) => name && !/^(?:["']|__[a-z]+$|default$|export=$)/.test(name)) ?? null;

/** For an overloaded function or a component, the reason stands further down. */
const isGone = ({ code, messageChain = [] }: Diagnostic): boolean => GONE.has(code) || messageChain.some(isGone);

/** A type of a package that the project does not ask for can be named if its package manager hoists that, as Tare does not. */
export const dependsOnHoisting = ({ code, text }: Diagnostic): boolean =>
  code === NOT_PORTABLE && !/ from '(?:\.\.?\/)*node_modules\/(?!.*\/node_modules\/)/.test(text);

export function messageOf({ text, messageChain = [] }: Diagnostic, depth = 0): string {
  const own = '  '.repeat(depth) + withPlainPaths(text);
  return [own, ...messageChain.map((inner) => messageOf(inner, depth + 1))].join('\n');
}

async function placeOf(declared: Declared | undefined, program: Program) {
  const node = await declared?.handle?.resolve(program.getProject());
  if (!declared || !node) return { place: null, text: '' };
  const file = node.getSourceFile();
  const start = node.getStart();
  const lines = node === file ? [] : file.text.slice(start, node.end).split(/\r?\n/, MAX_DECLARATION_LINES);
  return {
    place: { path: declared.path, line: file.getLineAndCharacterOfPosition(start).line + 1 },
    text: lines.filter((line) => !/^\s*(?:\/[/*]|\*|$)/.test(line)).join('\n'),
  };
}

function sentenceOf(diagnostic: Diagnostic, name: string, lost: Declared | undefined, isCall: boolean): string {
  const { code } = diagnostic;
  if (diagnostic.reportsDeprecated) return `${name} is deprecated`;
  if (code === UNTYPED) return `${name} has no types any more`;
  if (code === NOT_PORTABLE) return 'An inferred type can no longer be named in your declarations';
  if (code === NO_COMPONENT) return 'A component no longer fits what JSX takes';
  if (lost) return `The ${KINDS.find(([flags]) => lost.symbol!.flags & flags)?.[1] ?? 'name'} ${name} is gone`;
  if (ARGUMENT_COUNT.has(code)) return `${name} takes another number of arguments`;
  if (TYPE_ARGUMENTS.has(code)) return `${name} takes other type arguments`;
  if (UNCALLABLE.has(code)) return `${name} can no longer be called in this way`;
  return isCall ? `What is passed to ${name} no longer fits` : `The types of ${name} no longer fit`;
}

/** `near` holds the declarations of the blamed upgrade alone. */
export async function describe(
  diagnostic: Diagnostic,
  near: Sides<Declared[]>,
  programs: Sides<Program>,
  packageName: string,
): Promise<Pick<NewError, 'symbol' | 'cause' | 'declared' | 'declaration'>> {
  const named = bySide(near, (all) => all.filter(nameOf));
  const isNamed = ({ relation }: Declared) => relation === 'named';
  const lost = isGone(diagnostic) && !named.new.some(isNamed) ? named.old.find(isNamed) : undefined;
  const isCall = ({ relation }: Declared) => relation === 'called';
  const subject = lost ?? named.new.find(isNamed) ?? named.new.find(isCall) ?? named.new[0] ?? named.old[0];
  const symbol = subject ? nameOf(subject)! : packageName;
  const same = (side: 'old' | 'new') =>
    lost && side === 'new' ? undefined : named[side].find((each) => nameOf(each) === symbol);
  const places = { old: await placeOf(same('old'), programs.old), new: await placeOf(same('new'), programs.new) };
  const lostModule = UNRESOLVED.has(diagnostic.code) && near.old.find(isNamed);
  if (lostModule) {
    const declared = { old: { path: lostModule.path, line: 1 }, new: null };
    return {
      symbol: packageName,
      cause: `The module ${lostModule.path.replace(/\.d\.[cm]?ts$/, '')} of ${packageName} cannot be imported any more`,
      declared,
    };
  }
  return {
    symbol,
    cause: sentenceOf(
      diagnostic,
      diagnostic.code === UNTYPED ? packageName : symbol,
      lost,
      subject !== undefined && isCall(subject),
    ),
    declared: bySide(places, ({ place }) => place),
    ...((lost || (places.old.place && places.new.place)) && { declaration: bySide(places, ({ text }) => text) }),
  };
}
