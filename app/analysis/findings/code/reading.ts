// What the rules ask of a file's facts. Each question is first put to the text, which mostly spares reading it.
import { factsOf } from '../../../facts';
import { type Facts, isRead } from '../../../facts/model';
import { type Capability, type CapableCall, hintsAt } from '../../../languages/calls';
import { type Context, contextOf } from '../../../languages/kinds';
import { countUpTo } from '../../../languages/positions';
import type { Inspection } from '../rule';
import { type Code, hasCalls } from './code-file';

/** Null for a file that could not be read, which the result then says if the file is of the new version. */
export async function factsOfCode({ comparison, notScanned }: Inspection, code: Code): Promise<Facts | null> {
  const facts = await factsOf(comparison, code.entry, code.language!);
  if (isRead(facts)) return facts;
  if (comparison.new.entries.get(code.path) === code.entry) notScanned(code, facts);
  return null;
}

/** False when the text cannot hold such a call. */
export function mayUse({ text, language }: Code, ...capabilities: Capability[]): boolean {
  return hasCalls(language) && hintsAt(text, language!.capabilities!, capabilities);
}

export async function callsOf(
  inspection: Inspection,
  code: Code,
  ...capabilities: Capability[]
): Promise<CapableCall[]> {
  const facts = mayUse(code, ...capabilities) ? await factsOfCode(inspection, code) : null;
  return facts?.calls.filter(({ capability }) => capabilities.includes(capability)) ?? [];
}

/** What lies at each position. Only what is certainly a comment counts as one. */
export async function contextsAt(inspection: Inspection, code: Code, indexes: number[]): Promise<Context[]> {
  if (indexes.length === 0 || !code.language) return indexes.map(() => 'code');
  const facts = await factsOfCode(inspection, code);
  if (!facts) return indexes.map(() => 'string');
  const isCertain = facts.doubt === null && !code.language.misread?.(code.text);
  return indexes.map((index) => {
    const context = contextOf(facts.kinds[countUpTo(facts.kinds, (index << 4) | 15) - 1]! & 15);
    return context === 'comment' && !isCertain && !hasCalls(code.language) ? 'code' : context;
  });
}
