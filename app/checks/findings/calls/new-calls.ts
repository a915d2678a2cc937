// Which calls are new in this version. One that moved, or that another build repeats, is not.
import { type Entry, bytesOf } from '../../../core/archive/entry';
import { diffOf } from '../../../core/diff/pair';
import { breathe } from '../../../core/pacing';
import type { Snapshot } from '../../../core/snapshot';
import { factsOf } from '../../../facts';
import { isRead } from '../../../facts/model';
import { languageOf } from '../../../languages';
import type { CapableCall } from '../../../languages/calls';
import type { Capability } from '../../../languages/calls/table';
import { type Language, UNKNOWN_SYNTAX } from '../../../languages/language';
import { MAX_READ_BYTES } from '../../../model/limits';
import { groupedBy } from '../../../model/multimap';
import {
  type CodeFile,
  type PlacedCall,
  callsOf,
  canHaveCalls,
  codeIn,
  isClassEntry,
  looksAside,
  placedCallsOf,
} from '../code/code-file';
import type { Inspection } from '../rule';

/** All that the judgement of a call rests on. A bundler may rewrite the rest. */
const meaningOf = ({ name, onLoad, given, hidden, hosts, carries, subject }: CapableCall) =>
  JSON.stringify([name, onLoad, given, hidden, hosts, carries, subject]);
const exactly = (call: CapableCall) => meaningOf(call) + call.shape;

/** Those of each list that have no partner in the other. */
function unmatched<Call extends CapableCall>(before: Call[], after: Call[], keyOf: (call: Call) => string) {
  const waiting = groupedBy(before, keyOf);
  const fresh = after.filter((call) => !waiting.get(keyOf(call))?.pop());
  return { gone: [...waiting.values()].flat(), fresh };
}

export interface CallChanges {
  gone: PlacedCall[];
  fresh: PlacedCall[];
  /** All that the old file had. */
  before: PlacedCall[];
}

const callsOfUnread = (inspection: Inspection, entry: Entry, language: Language | null) =>
  callsOf(inspection, codeIn(entry, language));

async function callsOfRead(inspection: Inspection, entry: Entry, language: Language | null): Promise<PlacedCall[]> {
  const facts = isClassEntry(entry) ? null : await factsOf(inspection.comparison, entry, language!);
  if (!facts || !isRead(facts)) return callsOfUnread(inspection, entry, language);
  if (facts.doubt === UNKNOWN_SYNTAX && inspection.comparison.new.entries.get(entry.path) === entry)
    inspection.skip(entry.path, `${UNKNOWN_SYNTAX}, so a call inside that syntax may be missed.`, 'not-offered');
  return placedCallsOf(facts, entry.path);
}

/** It holds no text while it waits, so that many files can be under way at once. */
export async function callChangesIn(
  inspection: Inspection,
  { pair, earlier, language }: Pick<CodeFile, 'pair' | 'earlier' | 'language'>,
): Promise<CallChanges> {
  // The folds read both sides of a file whose lines changed, so searching it for hints would spare nothing.
  const find = diffOf(pair).changes.length > 0 ? callsOfRead : callsOfUnread;
  const after = await find(inspection, pair.new!, language);
  const before =
    earlier && after.length > 0
      ? await find(inspection, earlier, earlier.path === pair.path ? language : (languageOf(earlier) ?? language))
      : [];
  const { gone, fresh } = unmatched(before, after, exactly);
  return { ...unmatched(gone, fresh, meaningOf), before };
}

/** The calls of the old version, read only as far as a question needs. */
export class OldCalls {
  private readonly entries: Entry[];

  constructor(
    private readonly inspection: Inspection,
    private readonly changes: CallChanges[],
    all: Entry[],
  ) {
    this.entries = all.filter((entry) => entry.size <= MAX_READ_BYTES && canHaveCalls(entry));
    this.entries.sort((a, b) => a.size - b.size);
  }

  /** Whether it had a capability anywhere, or anywhere but in its tests and examples. */
  async had(capability: Capability, evenAside: boolean): Promise<boolean> {
    const { old } = this.inspection.comparison;
    const counts = (call: PlacedCall) =>
      call.capability === capability && (evenAside || !(call.inTests || looksAside(call.path, old)));
    if (this.changes.some(({ before }) => before.some(counts))) return true;
    for (const entry of this.entries.filter(({ path }) => evenAside || !looksAside(path, old))) {
      await breathe();
      if ((await callsOf(this.inspection, codeIn(entry), [capability])).some(counts)) return true;
    }
    return false;
  }

  /** The fresh calls that `matter`, without those that only moved and the copies of old ones in new files. */
  async newAmong(matter: (call: PlacedCall) => boolean): Promise<PlacedCall[]> {
    const { comparison } = this.inspection;
    const all = this.changes.flatMap((each) => each.fresh);
    const fresh = all.filter(matter);
    if (fresh.length === 0) return [];
    const changed = new Set(comparison.pairs.flatMap((pair) => pair.old ?? []).map(({ path }) => path));
    const compared = new Set(this.changes.flatMap(({ before }) => before[0]?.path ?? []));
    const added = new Set(comparison.pairs.filter((pair) => !pair.old).map(({ path }) => path));
    const copies = fresh.filter(({ path }) => added.has(path));
    const words = [...new Set(fresh.map(({ name }) => /\w+/.exec(name.replace(/^.*[.:](?=\w)/, ''))?.[0] ?? ''))];
    const others: PlacedCall[] = [];
    for (const entry of this.entries) {
      if (compared.has(entry.path) || !(changed.has(entry.path) || copies.length > 0)) continue;
      await breathe();
      const bytes = bytesOf(entry);
      if (words.some((word) => bytes.includes(word)))
        for (const call of await callsOf(this.inspection, codeIn(entry))) others.push(call);
    }
    // What was a test's call and is now the product's has not merely moved.
    const inProduct = (call: PlacedCall) => !call.inTests && !looksAside(call.path, comparison.old);
    const left = [...this.changes.flatMap(({ gone }) => gone), ...others.filter(({ path }) => changed.has(path))];
    const known = new Set([...this.changes.flatMap(({ before }) => before), ...others].filter(inProduct).map(exactly));
    const notCopies = fresh.filter((call) => !(added.has(call.path) && known.has(exactly(call))));
    const keyIn = (snapshot: Snapshot) => (call: PlacedCall) =>
      `${call.inTests || looksAside(call.path, snapshot)} ${meaningOf(call)}`;
    const waiting = groupedBy(left, keyIn(comparison.old));
    return notCopies.filter((call) => !waiting.get(keyIn(comparison.new)(call))?.pop());
  }
}
