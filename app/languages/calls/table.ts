// What each language says about the calls that reach outside a program.
import { oncePer } from '../../model/once';

export const CAPABILITIES = ['process', 'eval', 'network', 'files'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** `hint` is a quick test of a file's text, with no flag but `m`; `callee` tests a call's full name. */
interface Callees {
  hint: RegExp;
  callee: RegExp;
}

/** A language's table. */
export interface Capabilities {
  /** `files` is for writing and deleting. */
  calls: Record<Capability, Callees>;
  /** These load data or modules all day. They count as `eval` only when given what was decoded or downloaded. */
  loaders?: Callees;
  /** Tests code, or a full name with its bracket, for what decodes or decompresses. */
  decoder: RegExp;
  /** Tests code for a use of the whole environment, and for a read of any part of it. */
  environment: { whole: RegExp; part: RegExp };
  /** Tests code for what asks who the user is, or which machine this is. */
  machine: RegExp;
  /** Matches the start of a call that soon runs the function which it names. That name is the first group. */
  starter?: RegExp;
  /** Tests the text of a call that only looks as if it had a capability. */
  idiom?: RegExp;
  /** Tests the text of a call that only tries out some syntax. That it runs on import is no news. */
  featureTest?: RegExp;
}

const hintsFor = ({ calls, loaders }: Capabilities, wanted: readonly Capability[]): RegExp[] => [
  ...wanted.map((capability) => calls[capability].hint),
  ...(loaders && wanted.includes('eval') ? [loaders.hint] : []),
];

/** One pass for all of them takes half as long as one for each. */
const anyHintOf = oncePer((table: Capabilities) => {
  const sources = hintsFor(table, CAPABILITIES).map(({ source }) => source);
  return new RegExp(sources.join('|'), 'm');
});

/** False when a text can hold no call of these kinds. */
export function hintsAt(text: string, table: Capabilities, wanted?: readonly Capability[]): boolean {
  return (wanted ? hintsFor(table, wanted) : [anyHintOf(table)]).some((hint) => hint.test(text));
}

export function capabilityOf(name: string, { calls, loaders }: Capabilities): Capability | 'loader' | undefined {
  return (
    CAPABILITIES.find((each) => calls[each].callee.test(name)) ?? (loaders?.callee.test(name) ? 'loader' : undefined)
  );
}
