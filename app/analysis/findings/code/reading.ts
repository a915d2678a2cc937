// What the rules ask of a file's facts. Each question is first put to the text, which mostly spares reading it.
import { bytesOf } from '../../../archive/entry';
import { factsOf } from '../../../facts';
import { type Facts, isRead } from '../../../facts/model';
import type { CapableCall } from '../../../languages/calls';
import { type Capability, hintsAt } from '../../../languages/calls/table';
import { readClassFile } from '../../../languages/java/class-file';
import { callsOfClass } from '../../../languages/java/class-file/calls';
import { type Context, contextOf, kindAt } from '../../../languages/kinds';
import { regionRoleAt } from '../../../languages/regions';
import { causeOf } from '../../../model/errors';
import { oncePer } from '../../../model/once';
import type { Inspection } from '../rule';
import { type Code, hasCalls } from './code-file';

export interface PlacedCall extends CapableCall {
  path: string;
  /** It lies in code that is compiled only for tests. */
  inTests: boolean;
}

type Named = Omit<Code, 'text'>;

/** Null for a file that could not be read, which the result then says if the file is of the new version. */
export async function factsOfCode({ comparison, notScanned }: Inspection, code: Named): Promise<Facts | null> {
  const facts = await factsOf(comparison, code.entry, code.language!);
  if (isRead(facts)) return facts;
  if (comparison.new.entries.get(code.path) === code.entry) notScanned(code, facts);
  return null;
}

const hasAnyHint = oncePer(({ text, language }: Code) => hintsAt(text, language!.capabilities));

/** False when the text cannot hold such a call. */
export function mayHaveCalls(code: Code, wanted?: Capability[]): boolean {
  if (!hasCalls(code.language)) return false;
  return wanted ? hintsAt(code.text, code.language!.capabilities, wanted) : hasAnyHint(code);
}

export const placedCallsOf = ({ calls, regions }: Facts, path: string): PlacedCall[] =>
  calls.map((call) => ({ ...call, path, inTests: regionRoleAt(regions, call.start) === 'tests' }));

async function readCalls(inspection: Inspection, code: Named): Promise<PlacedCall[]> {
  const { entry, path } = code;
  if (!code.isClass) {
    const facts = await factsOfCode(inspection, code);
    return facts ? placedCallsOf(facts, path) : [];
  }
  try {
    return callsOfClass(readClassFile(bytesOf(entry))).map((call) => ({ ...call, path, inTests: false }));
  } catch (error) {
    if (inspection.comparison.new.entries.get(path) === entry)
      inspection.notScanned(code, { unread: causeOf(error), stopped: true });
    return [];
  }
}

/** All of a file's capable calls, or none if its text shows that it has none of those `wanted`. */
export function callsOf(inspection: Inspection, code: Code, wanted?: Capability[]): Promise<PlacedCall[]> {
  const { entry, path, language, isClass } = code;
  return mayHaveCalls(code, wanted) ? readCalls(inspection, { entry, path, language, isClass }) : Promise.resolve([]);
}

/** What lies at each position. Only what is certainly a comment counts as one. */
export async function contextsAt(inspection: Inspection, code: Code, indexes: number[]): Promise<Context[]> {
  if (code.isClass) return indexes.map(() => 'string');
  if (indexes.length === 0 || !code.language) return indexes.map(() => 'code');
  const facts = await factsOfCode(inspection, code);
  if (!facts) return indexes.map(() => 'string');
  const isCertain = facts.doubt === null && !code.language.misread?.(code.text);
  // The readers of JavaScript and Python mark as code whatever is code in any reading.
  return indexes.map((index) => {
    const context = contextOf(kindAt(facts.kinds, index));
    return context === 'comment' && !isCertain && !/^(?:JavaScript|Python)$/.test(code.language!.family)
      ? 'code'
      : context;
  });
}
