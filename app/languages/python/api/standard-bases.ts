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
