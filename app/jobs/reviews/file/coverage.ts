// Which of a package's reviews speak of an upgrade.
import type { Finding } from '../../../model/insights';
import { groupedBy } from '../../../model/multimap';
import type { Sides } from '../../../model/report';
import { type Pin, USUAL_REGISTRY } from '../../../platform/store/planned-upgrade';
import type { ReviewRecord } from './record';

export interface ReviewedUpgrade extends Sides<Pin | null> {
  compared: boolean;
  /** It only moves to production, so any approval of its files will do. */
  isPromoted?: true;
}

/** Earlier releases wrote only the origin of a registry, with no slash after it. */
function isSameSource({ source: a }: Pin, { source: b }: Pin): boolean {
  const isOriginOf = (origin: string, other: string) =>
    /^\w+:\/\/[^/ ]+$/.test(origin) && other.startsWith(`${origin}/`);
  return a === b || isOriginOf(a, b) || isOriginOf(b, a);
}

const sharesDigest = (a: Pin, b: Pin) => {
  const own = new Set(a.digests);
  return b.digests.some((digest) => own.has(digest));
};

/** Every file that `pin` allows is one that `approved` names. */
function covers(approved: Pin | null, pin: Pin | null): boolean {
  if (!approved || !pin) return approved === pin;
  const known = new Set(approved.digests);
  const hasDigests = pin.digests.length > 0 || known.size === 0;
  return (
    approved.version === pin.version &&
    isSameSource(approved, pin) &&
    hasDigests &&
    pin.digests.every((digest) => known.has(digest))
  );
}

/** The old side is trusted already, so it is enough that the review started from one of its files. */
function startsAt(record: ReviewRecord, pin: Pin | null): boolean {
  return (
    covers(record.old, pin) ||
    Boolean(record.old && pin && record.old.version === pin.version && sharesDigest(record.old, pin))
  );
}

/** One approval, or the shortest chain of them, from the old side to the new. */
function approvalsOf(records: ReviewRecord[], upgrade: ReviewedUpgrade): ReviewRecord[] {
  // An approval of contents says nothing of a row whose contents are unknown, nor the other way round.
  const approvals = records.filter(
    ({ decision, compared }) => decision === 'approved' && compared === upgrade.compared,
  );
  const byStart = groupedBy(approvals, (record) => record.old?.version);
  const before = new Map<ReviewRecord, ReviewRecord | null>();
  if (upgrade.isPromoted)
    return records.filter((each) => each.decision === 'approved' && covers(each.new, upgrade.new)).slice(0, 1);
  for (const record of approvals) if (startsAt(record, upgrade.old)) before.set(record, null);
  for (const record of before.keys()) {
    if (covers(record.new, upgrade.new)) {
      const chain = [];
      for (let link: ReviewRecord | null = record; link; link = before.get(link)!) chain.push(link);
      return chain.reverse();
    }
    if (!upgrade.compared || !record.new) continue;
    if (rejectionsOf(records, { ...upgrade, new: record.new }, true).length > 0) continue;
    for (const next of byStart.get(record.new.version) ?? [])
      if (!before.has(next) && covers(record.new, next.old)) before.set(next, record);
  }
  return [];
}

/** A rejection is of a version, from wherever it is reached. Only an approval of quite other bytes sets it aside. */
function rejectionsOf(records: ReviewRecord[], upgrade: ReviewedUpgrade, isApproved: boolean): ReviewRecord[] {
  const pin = upgrade.new;
  return records.filter((record) => {
    if (record.decision !== 'rejected') return false;
    if (!record.new || !pin) return record.new === pin && record.old?.version === upgrade.old?.version;
    const hasDigests = record.new.digests.length > 0 && pin.digests.length > 0;
    const isOther = hasDigests ? !sharesDigest(record.new, pin) : !isSameSource(record.new, pin);
    return record.new.version === pin.version && !(isOther && (isApproved || pin.version === ''));
  });
}

/** A rejection, or the approvals that cover it, or nothing. `records` are those of its package. */
export function decidingRecords(records: ReviewRecord[], upgrade: ReviewedUpgrade): ReviewRecord[] {
  const approvals = approvalsOf(records, upgrade);
  const [rejection] = rejectionsOf(records, upgrade, approvals.length > 0);
  return rejection ? [rejection] : approvals;
}

/**
 * The digest of a finding that has no file covers the addresses of its row, which earlier releases spelt otherwise. So
 * the approval of a row from outside the usual registry accepts such a finding by its rule.
 */
export function acceptsByRule(record: ReviewRecord | undefined, { rule, path }: Finding): boolean {
  if (record?.decision !== 'approved' || path !== null) return false;
  const isFromElsewhere = [record.old, record.new].some((pin) => pin && pin.source !== USUAL_REGISTRY);
  // Earlier releases had no finding for a repository, whose very address the approval names.
  if (isFromElsewhere && rule === 'outside-registry') return true;
  return isFromElsewhere && record.accepted.some((each) => each.rule === rule && each.path === undefined);
}

/** What a new decision on the upgrade replaces: those on the same upgrade, and the rejections of its bytes. */
export function replacedRecords(records: ReviewRecord[], upgrade: ReviewedUpgrade): ReviewRecord[] {
  const isOwn = (record: ReviewRecord) =>
    startsAt(record, upgrade.old) && (covers(record.new, upgrade.new) || covers(upgrade.new, record.new));
  return [...new Set([...records.filter(isOwn), ...rejectionsOf(records, upgrade, true)])];
}
