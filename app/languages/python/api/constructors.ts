// The `__init__` that a class has without writing one: a dataclass's, an attrs class's, a named tuple's, or object's.
import { type Parameter, type Scope, type ScopedName, type Spot, declaration, nameFor } from '../../surface';
import type { Namespace } from '../outline/model';
import { expressionText } from './declarations';

/** Common bases from the standard library, and a pattern that covers all of their public members. */
const STANDARD_BASES: [base: RegExp, members: RegExp][] = [
  [/^(?:object|Generic|Protocol|ABC|TypedDict)$/, /^$/],
  [/^(?:NamedTuple|tuple)$/, /^(?:count|index|__\w+__)$/],
  [/^(?:Int|Str)?(?:Enum|Flag)$/, /^(?:name|value|__\w+__)$/],
  [/^(?:(?:Base)?Exception|(?:Value|Type|Key|Runtime|Lookup)Error|\w*Warning)$/, /^(?:args|add_note|with_traceback)$/],
  [
    /^(?:dict|Dict|(?:Mutable)?Mapping)$/,
    /^(?:get|keys|items|values|pop|popitem|clear|update|setdefault|copy|fromkeys|__\w+__)$/,
  ],
  [
    /^(?:list|List|(?:Mutable)?Sequence)$/,
    /^(?:count|index|append|extend|insert|remove|pop|clear|reverse|sort|copy|__\w+__)$/,
  ],
  [
    /^(?:Raw|Buffered)?IOBase$/,
    /^(?:close|closed|detach|fileno|flush|isatty|read\w*|seek\w*|tell|truncate|writ\w+|__\w+__)$/,
  ],
];

/** Undefined for a base whose members Tare does not know. */
export function membersOfStandardBase(dottedName: string): RegExp | undefined {
  const name = dottedName.replace(/^(?:t|typing|typing_extensions|abc|collections|collections\.abc|enum|io)\./, '');
  return STANDARD_BASES.find(([base]) => base.test(name))?.[1];
}

interface OwnClass {
  spot: Spot;
  decorators: string[];
  bases: string[];
  namespace: Namespace;
  /** Without what it inherits. */
  scope: Scope;
}

/** A class of the package, or the name of one from elsewhere. */
export type Ancestor = OwnClass | string;

const GENERATOR =
  /^@(?:[\w.]+\.)?dataclass\b|^@(?:attrs?\.)?(?:define|frozen|mutable)\b|^@attrs?\.\w+\([^)]*auto_attribs ?= ?True/;
const FIELD_CALL = /^(?:[\w.]+\.)?(?:field|Field|ib|attrib)\(/;
const ADDS_NO_CONSTRUCTOR = /(?:^|\.)(?:object|Generic|Protocol|ABC)$/;

const isNamedTuple = ({ bases }: OwnClass) => bases.some((base) => /(?:^|\.)NamedTuple$/.test(base));
const generatorOf = (own: OwnClass) =>
  own.decorators.find((each) => GENERATOR.test(each)) ?? (isNamedTuple(own) ? '' : undefined);
const flagIn = (call: string, name: string) => new RegExp(`\\b${name} ?= ?(True|False)`).exec(call)?.[1];
const binds = ({ namespace }: OwnClass, name: string) => namespace.bindings.some(([each]) => each === name);

/** Sets a field that takes no argument to null. A field that is declared again keeps its place. */
function addFields(own: OwnClass, fields: Map<string, Parameter | null>, firstLine: number | null): void {
  const generator = generatorOf(own)!;
  let byName = flagIn(generator, 'kw_only') === 'True';
  for (const [name, { line, meaning }] of own.namespace.bindings) {
    if (meaning.kind !== 'value' || !meaning.annotation || /^["']?[\w.]*ClassVar\b/.test(meaning.annotation)) continue;
    if (meaning.annotation.endsWith('KW_ONLY')) {
      byName = true;
      continue;
    }
    const { assigned } = meaning;
    const call = assigned !== undefined && FIELD_CALL.test(assigned) ? assigned : null;
    const hasDefault =
      call === null
        ? assigned !== undefined
        : /\b(?:default|default_factory|factory) ?=|^[\w.]+\(\s*(?!\w+ ?=|\)|\.\.\.|\s)/.test(call);
    const parameter: Parameter = {
      // attrs takes a private field under its name without the underscore.
      name: generator.includes('dataclass') ? name : name.replace(/^_+/, ''),
      line: firstLine ?? own.spot.line + line,
      passed: (flagIn(call ?? '', 'kw_only') ?? (byName ? 'True' : 'False')) === 'True' ? 'by-name' : 'either-way',
      // Without a value of its own, it finds its base's default as a class attribute.
      optional: hasDefault || (assigned === undefined && Boolean(fields.get(name)?.default)),
      type: expressionText(meaning.annotation, true),
      default: call === null ? expressionText(assigned ?? null) : null,
    };
    fields.set(name, flagIn(call ?? '', 'init') === 'False' ? null : parameter);
  }
}

function constructorWith(parameters: Parameter[], spot: Spot, wrapped: boolean): ScopedName {
  return nameFor(
    declaration('function', spot, { signatures: [{ line: spot.line, parameters, returns: null, wrapped }] }),
  );
}

/** `lineage` is the class and its ancestors, in the order of lookup. Undefined where the constructor cannot be told. */
export async function generatedConstructor(lineage: Ancestor[]): Promise<ScopedName | undefined> {
  const self = lineage[0] as OwnClass | undefined;
  const isOutside = (each: Ancestor) => typeof each === 'string' && !ADDS_NO_CONSTRUCTOR.test(each);
  for (const [at, ancestor] of lineage.entries()) {
    if (isOutside(ancestor)) return undefined;
    if (typeof ancestor === 'string') continue;
    const generator = generatorOf(ancestor);
    const written = binds(ancestor, '__init__') ? await ancestor.scope.find('__init__') : undefined;
    if (written) return { ...written, inherited: at > 0 };
    if (generator === undefined || flagIn(generator, 'init') === 'False') {
      if (binds(ancestor, '__new__') || ancestor.namespace.makes === 'any') return undefined;
      continue;
    }
    const fields = new Map<string, Parameter | null>();
    for (const each of lineage.slice(at).toReversed())
      if (typeof each !== 'string' && generatorOf(each) !== undefined)
        addFields(each, fields, each === ancestor ? null : ancestor.spot.line);
    const all = [...fields.values()].filter((each) => each !== null);
    const parameters = [
      ...all.filter(({ passed }) => passed !== 'by-name'),
      ...all.filter(({ passed }) => passed === 'by-name'),
    ];
    return constructorWith(parameters, ancestor.spot, !isNamedTuple(ancestor) && lineage.some(isOutside));
  }
  return self && constructorWith([], self.spot, false);
}
