// Says what a new error of pyright's is about, which upgrades may cause it, and whether it crashes when the code runs.
import { type TokenRun, stringAt } from '../../languages/python/spans';
import { type Statement, eachStatement, importsIn } from '../../languages/python/statements';
import { onceEach, oncePer } from '../../model/once';
import type { Side, Sides } from '../../model/report';
import { listed } from '../../model/wording';
import type { Move, NewError } from '../checker';
import { type Diagnostic, type Location, PROJECT, type Pyright, SITE_PACKAGES } from './server';
import { PythonSource } from './source';
import { MODULE_GETATTR, type Wheel, describedBy, provides, textIn } from './wheels';

/** One side, as pyright has it open. */
export interface Checked {
  pyright: Pyright;
  wheels: Wheel[];
}

/** `none` is for a name that only seems lost, because Tare took the module's `__getattr__` out of pyright's sight. */
type Effect = NewError['effect'] | 'none';

export interface Explanation {
  effect: Effect;
  cause: string;
  /** Null where no name of a package is at fault. */
  symbol: string | null;
  /** The likeliest first. */
  suspects: Move[];
  /** The first suspect changed the very declaration that the error is about. */
  isCertain: boolean;
  /** The declarations that the error is about. */
  declared: Sides<Declaration | null>;
}

interface Declaration {
  wheel: Wheel;
  /** In site-packages. */
  place: string;
  line: number;
}

/** The declarations of one name of the project, on both sides. */
type Found = Sides<Location[]>;

const MAX_NAMES = 12;
const sourcesOf = oncePer((wheel: Wheel) => onceEach((place: string) => new PythonSource(textIn(wheel, place))));
const moduleAt = (place: string) => place.replace(/(?:\/__init__)?\.\w+$/, '').replaceAll('/', '.');
const catching = (...names: string[]) => new RegExp(String.raw`\b(?:${names.join('|')}|(?:Base)?Exception)\b`);
const [IMPORT_ERROR, ATTRIBUTE_ERROR, TYPE_ERROR, NAME_ERROR] = [
  catching('ImportError', 'ModuleNotFoundError'),
  catching('AttributeError'),
  catching('TypeError'),
  catching('NameError'),
];

/** The declaration's text without its spacing. Of a function, that is its header alone. */
function declaredText(declaration: Declaration | null): string | null {
  const source = declaration && sourcesOf(declaration.wheel)(declaration.place);
  const own = source?.aroundLine(declaration!.line).at(-1);
  return own ? source!.textOf({ ...own, end: own.word === 'class' ? own.after : own.end }).replaceAll(/\s/g, '') : null;
}

/** A declaration as it is shown: its statement, or the header of a function or a class. */
export function shownText({ wheel, place, line }: Declaration): string {
  const source = sourcesOf(wheel)(place);
  const own = source.aroundLine(line).at(-1);
  return own ? source.textOf(own) : '';
}

/** `httpx.Client.get`: the package's top module, the classes around the declaration, and its own name. */
function nameOf({ wheel, place, line }: Declaration, word: string): string {
  const source = sourcesOf(wheel)(place);
  const around = source.aroundLine(line);
  const classes = around.filter((statement) => statement.word === 'class').map(({ first }) => source.word(first + 1));
  const own = around.at(-1);
  const [top] = moduleAt(place).split('.');
  if (own?.word === 'class') return [top, ...classes].join('.');
  if (own?.word === 'def') return [top, ...classes, source.word(own.first + 1)].join('.');
  // The project may know it under a name of its own.
  const isDeclared = own && source.namesIn(own).some((token) => source.word(token) === word);
  return isDeclared ? [top, ...classes, word].join('.') : moduleAt(place);
}

/** What a module's `__getattr__` does with a name that the module no longer declares. Null where it has none. */
function answerOfGetattr(wheel: Wheel, module: string, name: string): Effect | null {
  const places = [...wheel.files.keys()].filter((place) => place.endsWith('.py'));
  const own = places.find((place) => moduleAt(place) === module);
  if (!own || textIn(wheel, own).search(MODULE_GETATTR) < 0) return null;
  const spellings = new Set([name, `${module}:${name}`, `${module}.${name}`]);
  const answers = new Set<Effect>();
  for (const place of places) {
    const text = textIn(wheel, place);
    if (!text.includes(name) || (place !== own && !text.includes(`${module}:${name}`))) continue;
    const source = sourcesOf(wheel)(place);
    const tokensOf = ({ first, end }: TokenRun) => Array.from({ length: end - first }, (_, at) => first + at);
    const quotes = (run: TokenRun) => tokensOf(run).some((at) => spellings.has(stringAt(source.tokens, at) ?? ''));
    const lists = source.statements.filter((each) => !each.body && quotes(each)).map(({ word }) => word);
    eachStatement(source.statements, null, (statement) => {
      const header = /^(?:el)?if$/.test(statement.word) ? source.textOf(statement) : '';
      const isListed = lists.includes(/(?<!not) in (\w+)(?:\.keys\(\))?$/.exec(header)?.[1] ?? '-');
      if (!header || /!=|\bnot\b/.test(header) || !(quotes(statement) || isListed)) return null;
      const body = source.textOf({ first: statement.end, end: statement.after });
      if (statement.body?.at(-1)?.word === 'raise' && !/\breturn\b/.test(body)) answers.add('breaks');
      else if (/warn|deprecat/i.test(header + body)) answers.add('deprecated');
      else if (statement.body?.at(-1)?.word === 'return') answers.add('none');
      return null;
    });
  }
  return answers.size === 1 ? [...answers][0]! : 'may-break';
}

/** One new error, with the means to ask both sides about the names around it. */
class Inquiry {
  private readonly run: TokenRun;
  private readonly around: Statement[];
  private readonly headline: string;

  constructor(
    private readonly sides: Sides<Checked>,
    private readonly moveOf: (wheel: Wheel) => Move | undefined,
    private readonly path: string,
    private readonly source: PythonSource,
    private readonly error: Diagnostic,
  ) {
    const { start, end } = error.range;
    this.run = { first: source.tokenAt(source.offsetOf(start)), end: source.tokenAt(source.offsetOf(end) - 1) + 1 };
    this.around = source.around(this.run.first).map(({ statement }) => statement);
    this.headline = error.message.split('\n', 1)[0]!;
  }

  private async find(token: number | null, what: 'definition' | 'typeDefinition' = 'definition'): Promise<Found> {
    if (token === null) return { old: [], new: [] };
    const ask = (side: Side) => this.sides[side].pyright.locate(what, this.path, this.source.positionOf(token));
    return { old: await ask('old'), new: await ask('new') };
  }

  private declarations(found: Found): Sides<Declaration | null> {
    const on = (side: Side) =>
      found[side].flatMap(({ path, line }) => {
        const place = path.startsWith(SITE_PACKAGES) ? path.slice(SITE_PACKAGES.length + 1) : '';
        const wheel = this.sides[side].wheels.find(({ files }) => files.has(place));
        return wheel ? { wheel, place, line } : [];
      })[0] ?? null;
    return { old: on('old'), new: on('new') };
  }

  private movesAt(found: Found): Move[] {
    return Object.values(this.declarations(found)).flatMap((each) => (each && this.moveOf(each.wheel)) ?? []);
  }

  /** The upgrades that declare the names at and around the error, or their types. */
  private async nearbySuspects(): Promise<Move[]> {
    const holders = [this.around.at(-1), this.around.findLast(({ word }) => word === 'class')];
    const names = [this.run, ...holders].flatMap((run) => (run ? this.source.namesIn(run).reverse() : []));
    const suspects: Move[] = [];
    for (const token of [...new Set(names)].slice(0, MAX_NAMES))
      suspects.push(...this.movesAt(await this.find(token)), ...this.movesAt(await this.find(token, 'typeDefinition')));
    return suspects;
  }

  private effect(crashes: boolean, exception: RegExp): NewError['effect'] {
    return crashes && !this.source.isGuarded(this.run.first, exception) ? 'breaks' : 'may-break';
  }

  /** A name of a module, or a module itself where `name` is null. The module's package is the one that lost it. */
  private lostFromModule(module: string, name: string | null, found: Found, exception: RegExp): Explanation {
    const whole = name ? `${module}.${name}` : module;
    const [before, after] = [this.sides.old, this.sides.new].map(
      ({ wheels }) =>
        [whole, module].map((each) => wheels.find(({ modules }) => modules.has(each))).find(Boolean) ??
        wheels.find((wheel) => provides(wheel, whole)),
    );
    const suspects = [before, after].flatMap((wheel) => (wheel && this.moveOf(wheel)) ?? []);
    const declared = this.declarations(found);
    const hidden = after && name ? answerOfGetattr(after, module, name) : null;
    const places = after?.modules.get(module)?.paths ?? [];
    const mentions = (place: string) => new RegExp(String.raw`\b${name}\b|import \*`).test(textIn(after!, place));
    // A stub may leave out what its source has, an sdist builds more modules, and a package can make modules up.
    const isInSource =
      name !== null &&
      places.some((each) => each.endsWith('.pyi')) &&
      (places.length === 1 || [...after!.files].some(([place, path]) => path === places[0] && mentions(place)));
    const inits = module.split('.').map((_, at, parts) => `${parts.slice(0, at + 1).join('/')}/__init__.py`);
    const isMadeUp = [...inits, `${module.replaceAll('.', '/')}.py`].some(
      (place) =>
        after?.files.has(place) &&
        /\bsys\.(?:modules\[[^\n]*\] =[^=]|meta_path)|globals\(\)(?:\[|\.update)/.test(textIn(after, place)),
    );
    const isSubmodule = name !== null && after?.modules.has(whole);
    const isGone =
      !isInSource &&
      !isMadeUp &&
      !isSubmodule &&
      (name !== null || after?.isBuilt !== false) &&
      (hidden ?? 'breaks') === 'breaks';
    const isKnown = before !== undefined && (found.old.length > 0 || before.modules.has(whole));
    const symbol = isKnown ? whole : null;
    const base = { symbol, suspects, declared, isCertain: isKnown && suspects.length > 0 };
    if (!symbol) return { ...base, effect: 'may-break', cause: 'A name that was not checked before is not declared' };
    if (hidden === 'deprecated' || hidden === 'none')
      return { ...base, effect: hidden, cause: `${symbol} is deprecated` };
    const subject = name ? symbol : `The module ${symbol}`;
    return {
      ...base,
      effect: this.effect(isGone, exception),
      cause: `${subject} is ${isGone ? 'gone' : 'no longer declared'}`,
    };
  }

  private async ofImport(): Promise<Explanation | null> {
    const { source, run, error } = this;
    const imported = importsIn(source.tokens, this.around.at(-1)!).find(({ token }) => token === run.first);
    if (error.code === 'reportMissingImports')
      return this.lostFromModule(source.textOf(run), null, await this.find(run.end - 1), IMPORT_ERROR);
    if (error.code !== 'reportAttributeAccessIssue' || !imported?.from) return null;
    return this.lostFromModule(imported.from, imported.name, await this.find(run.first), IMPORT_ERROR);
  }

  /** The error is about what the name at `token` stands for. `judge` gets its name in the package. */
  private async about(
    token: number | null,
    judge: (symbol: string, found: Found, declared: Sides<Declaration | null>) => Pick<NewError, 'effect' | 'cause'>,
  ): Promise<Explanation | null> {
    const found = await this.find(token);
    const declared = this.declarations(found);
    const either = declared.new ?? declared.old;
    if (token === null || !either) return null;
    const symbol = nameOf(either, this.source.word(token));
    const receiver = this.source.receiverOf(token);
    const holders = [await this.find(receiver, 'typeDefinition'), await this.find(receiver)];
    const suspects = [found, ...holders].flatMap((each) => this.movesAt(each));
    const hasChanged = this.movesAt(found).length > 0 && declaredText(declared.old) !== declaredText(declared.new);
    const isCertain = hasChanged && new Set(suspects).size === 1;
    return { ...judge(symbol, found, declared), symbol, declared, suspects, isCertain };
  }

  private async ofAttribute(): Promise<Explanation | null> {
    const token = this.run.end - 1;
    if (/ is not a known attribute of module /.test(this.headline)) {
      const holder = this.declarations(await this.find(this.source.receiverOf(token))).new;
      const [name, found] = [this.source.word(token), await this.find(token)];
      if (holder) return this.lostFromModule(moduleAt(holder.place), name, found, ATTRIBUTE_ERROR);
    }
    // Where the name still has a declaration, only one member of a union lacks it, or its type is at fault.
    const isRead = this.headline.startsWith('Cannot access');
    return this.about(token, (symbol, found) =>
      isRead && found.new.length === 0
        ? { effect: this.effect(true, ATTRIBUTE_ERROR), cause: `${symbol} is gone` }
        : { effect: 'may-break', cause: isRead ? `${symbol} may be missing` : `${symbol} no longer takes this value` },
    );
  }

  private async ofCall(): Promise<Explanation | null> {
    const { headline, error, source, run } = this;
    const isWhole = /^(?:Arguments? missing|No overloads|Cannot instantiate|Expected \d+ more)| is not callable/.test(
      headline,
    );
    const isCallee = / is not callable/.test(headline) && source.word(run.end) === '(';
    const callee = isCallee ? run.end - 1 : source.calleeOf(run, isWhole);
    const names = Array.from(headline.matchAll(/"(\w+)"/g), ([, name]) => name!);
    return this.about(callee, (symbol, found, declared) => {
      const crash = (cause: string) => ({ effect: this.effect(found.old.length > 0, TYPE_ERROR), cause });
      if (error.code === 'reportAbstractUsage') return crash(`${symbol} is now abstract`);
      if (/^Arguments? missing/.test(headline)) return crash(`${symbol} now requires ${listed(names)}`);
      if (/^Expected \d+ more/.test(headline)) return crash(`${symbol} now requires more arguments`);
      if (/^Expected \d+ positional/.test(headline)) return crash(`${symbol} takes fewer positional arguments`);
      if (headline === 'Module is not callable') return crash(`${symbol} is now a module, and cannot be called`);
      if (/^Parameter .* is already assigned/.test(headline))
        return crash(`The parameters of ${symbol} have another order`);
      if (!headline.startsWith('No parameter named'))
        return { effect: 'may-break', cause: `The types of ${symbol} no longer allow this call` };
      // A name that went into `**kwargs` is the project's own.
      const wasDeclared = new RegExp(String.raw`[(,]${names[0]}[:=,)]`).test(declaredText(declared.old) ?? '');
      return crash(`${symbol} no longer takes ${wasDeclared ? names[0] : 'an argument of this name'}`);
    }).then((explanation) => explanation ?? this.ofOwnClass(callee));
  }

  /** A class of the project takes its constructor and its abstract methods from its bases. */
  private async ofOwnClass(callee: number | null): Promise<Explanation | null> {
    if (this.error.code !== 'reportAbstractUsage') return null;
    const isOwn = (await this.find(callee)).old.some(({ path }) => path.startsWith(PROJECT));
    return this.unnamed(this.effect(isOwn, TYPE_ERROR), 'A base class has a new abstract method');
  }

  private unnamed(effect: NewError['effect'], cause: string): Explanation {
    return { effect, cause, symbol: null, suspects: [], isCertain: false, declared: { old: null, new: null } };
  }

  private async ofIndex(): Promise<Explanation> {
    const token = this.source.namesIn(this.run).at(-1) ?? null;
    const types = await this.find(token, 'typeDefinition');
    const isOneType = token === this.run.end - 1 && types.new.length === 1 && types.old.length > 0;
    const effect = this.effect(isOneType && this.headline.includes('method not defined'), TYPE_ERROR);
    const declared = this.declarations(types);
    const symbol = declared.new && nameOf(declared.new, '');
    const suspects = this.movesAt(types);
    return {
      ...this.unnamed(effect, `${symbol ?? 'A value'} can no longer be indexed so`),
      symbol,
      declared,
      suspects,
    };
  }

  private async byCode(): Promise<Explanation | null> {
    const last = this.source.namesIn(this.run).at(-1) ?? null;
    const saying = (effect: NewError['effect'], words: string, token = last) =>
      this.about(token, (symbol) => ({ effect, cause: `${symbol} ${words}` }));
    switch (this.error.code) {
      case 'reportAttributeAccessIssue':
        return this.ofAttribute();
      case 'reportCallIssue':
      case 'reportAbstractUsage':
      case 'reportArgumentType':
        return this.ofCall();
      case 'reportIndexIssue':
        return this.ofIndex();
      case 'reportUndefinedVariable':
        return saying(this.effect(true, NAME_ERROR), 'no longer comes with `import *`');
      case 'reportPrivateImportUsage':
        return saying('may-break', 'is not exported from this module');
      case 'reportDeprecated':
        return (await saying('deprecated', 'is deprecated')) ?? this.unnamed('deprecated', 'This use is deprecated');
      case 'reportOptionalMemberAccess':
        return saying('may-break', 'may now give None', this.source.receiverOf(this.run.first));
      default:
        return null;
    }
  }

  async explain(): Promise<Explanation> {
    const general = this.error.code?.startsWith('reportOptional')
      ? 'A value may now be None'
      : this.error.code?.startsWith('reportIncompatible')
        ? 'An override no longer fits its base class'
        : 'The types no longer fit';
    const explanation =
      (this.around.length > 0 ? ((await this.ofImport()) ?? (await this.byCode())) : null) ??
      this.unnamed('may-break', general);
    const suspects = [
      ...new Set([...explanation.suspects, ...(explanation.isCertain ? [] : await this.nearbySuspects())]),
    ];
    // A package of stubs is not there when the code runs.
    const isOfStubs = explanation.effect === 'breaks' && suspects[0] && describedBy(suspects[0].name);
    return { ...explanation, suspects, ...(isOfStubs && { effect: 'may-break' }) };
  }
}

export const explain = (...inquiry: ConstructorParameters<typeof Inquiry>): Promise<Explanation> =>
  new Inquiry(...inquiry).explain();
