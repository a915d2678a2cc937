// Runs the rules, and turns what they saw into findings. One cause gives one finding, with all of its places.
import { posix } from 'node:path';
import type { Comparison } from '../../core/comparison';
import { breathe } from '../../core/pacing';
import { causeOf } from '../../model/errors';
import { type Finding, LEVELS, type Level, type Place, isAtLeast } from '../../model/insights';
import { groupedBy } from '../../model/multimap';
import type { Degraded } from '../../model/report';
import { listed, plural } from '../../model/wording';
import { manifestsOf } from '../manifest';
import { ADVICE, type RuleId } from './advice';
import { type CodeFile, codeFileOf } from './code/code-file';
import type { FindingRule, Inspection } from './rule';
import { scannedPairsOf } from './standing';

/** What a rule has seen in one place. */
export interface Sighting {
  rule: RuleId;
  level: Level;
  message: string;
  place: Place;
}

const CONCEALED: RuleId[] = ['decoded-execution', 'downloaded-execution', 'concealed-call', 'sends-secrets'];
const CALLS: RuleId[] = [...CONCEALED, 'spawns-process', 'evaluates-code', 'uses-network', 'persistent-write'];

/** In a file that has one of the listed findings, the rule on the left only tells the same story again. */
const TOLD_BY: Partial<Record<RuleId, RuleId[]>> = {
  'install-code': [...CALLS, 'obfuscated-code', 'off-screen-code', 'hidden-characters'],
  'huge-line': ['decoded-execution', 'obfuscated-code'],
  'new-host': CALLS,
  'credential-path': ['sends-secrets', 'persistent-write'],
  'unused-dependency': ['remote-dependency'],
  'uses-network': ['downloaded-execution'],
};

export function findingOf({ rule, level, message, place }: Sighting, places = [place]): Finding {
  return { rule, level, ...place, message, advice: ADVICE[rule], places };
}

/** The highest first, and within a level in the order of the advice. */
function findingsFrom(sightings: Sighting[]): Finding[] {
  const rules = Object.keys(ADVICE);
  const sorted = sightings.toSorted(
    (a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || rules.indexOf(a.rule) - rules.indexOf(b.rule),
  );
  const first = new Map(sorted.toReversed().map((each) => [`${each.rule} ${each.place.path}`, each]));
  function causeOf(sighting: Sighting): Sighting {
    const { rule, level, place } = sighting;
    const tellers = TOLD_BY[rule]?.flatMap((other) => first.get(`${other} ${place.path}`) ?? []);
    // A host or a dependency on another line is another matter.
    const tells = (other: Sighting) =>
      isAtLeast(other.level, level) &&
      (!/^(?:new-host|unused-dependency)$/.test(rule) || place.line === other.place.line);
    const teller = tellers?.find(tells);
    return teller ? causeOf(teller) : sighting;
  }
  const causes = sorted.map((sighting) => ({ sighting, cause: causeOf(sighting) }));
  const ordered = causes.toSorted((a, b) => Number(a.sighting !== a.cause) - Number(b.sighting !== b.cause));
  const groups = groupedBy(ordered, ({ cause }) => `${cause.rule} ${cause.level} ${cause.message}`);
  return [...groups.values()].map((group) => {
    const places = new Map(group.map(({ sighting: { place } }) => [`${place.line} ${place.path}`, place]));
    return findingOf(group[0]!.cause, [...places.values()]);
  });
}

export interface Findings {
  findings: Finding[];
  checked: string[];
  degraded: Degraded[];
}

export function notScannedSighting(path: string | null, reason: string): Sighting {
  const what = path === null ? 'The changed code' : 'This code';
  const message = `${what} could not be scanned, because ${reason}. It may hold anything.`;
  return { rule: 'not-scanned', level: 'high', place: { side: 'new', path, line: null }, message };
}

/** How many files of each language. */
class Tally extends Map<string, number> {
  add({ isClass, language, path }: CodeFile): void {
    const kind = isClass ? 'class' : (language?.family ?? posix.extname(path));
    this.set(kind, (this.get(kind) ?? 0) + 1);
  }

  get text(): string {
    return listed([...this].map(([kind, count]) => plural(count, `${kind} file`)));
  }
}

/** Runs some rules over a comparison. */
export async function inspect(comparison: Comparison, rules: readonly FindingRule[]): Promise<Findings> {
  const sightings: Sighting[] = [];
  const degraded = new Map<string, Degraded>();
  const inspection: Inspection = {
    comparison,
    manifests: await manifestsOf(comparison),
    isFirstVersion: comparison.old.entries.size === 0,
    report(rule, level, where, message) {
      for (const { path, line = null } of [where].flat())
        sightings.push({ rule, level, message, place: { side: 'new', path, line } });
    },
    skip: (path, reason, status) =>
      degraded.set(`${path} ${reason}`, { path, stage: 'findings', reason, ...(status && { status }) }),
    notScanned({ path, language }, { unread, stopped }) {
      const known = degraded.size;
      inspection.skip(path, `${unread[0]!.toUpperCase()}${unread.slice(1)}, so its code was not scanned.`);
      if (degraded.size > known && stopped && language && !language.declarative)
        sightings.push(notScannedSighting(path, unread));
    },
  };

  const runs = rules.map((rule) => ({ rule, scan: rule.start(inspection), read: new Tally(), failed: false }));
  const readers = runs.filter(({ scan }) => scan.file);
  const foreign = new Tally();
  for (const pair of readers.length > 0 ? await scannedPairsOf(comparison) : []) {
    await breathe();
    const file = await codeFileOf(pair, inspection);
    if (!file) continue;
    if (!file.language) foreign.add(file);
    for (const { scan, read } of readers.filter(({ rule }) => rule.reads?.(file) ?? true)) {
      // A file built to break one rule must not silence the others.
      try {
        await scan.file!(file);
        read.add(file);
      } catch (error) {
        inspection.notScanned(file, { unread: `a check failed (${causeOf(error)})`, stopped: true });
      }
    }
  }
  for (const run of runs) {
    try {
      await run.scan.finish?.();
    } catch (error) {
      run.failed = true;
      inspection.skip(null, `A check could not be made: ${causeOf(error)}.`);
      if (run.scan.file) sightings.push(notScannedSighting(null, `a check failed (${causeOf(error)})`));
    }
  }
  if (foreign.size > 0)
    inspection.skip(
      null,
      `Calls and hosts were not looked for in ${foreign.text}: Tare does not read that code.`,
      'not-offered',
    );

  const checked = runs.flatMap(({ rule: { looksFor }, scan, read, failed }) => {
    const what = typeof looksFor === 'string' ? looksFor : looksFor(inspection);
    if (what === null || failed || (scan.file && read.size === 0)) return [];
    return scan.file ? `${what} (in ${read.text})` : what;
  });
  return { findings: findingsFrom(sightings), checked, degraded: [...degraded.values()] };
}
