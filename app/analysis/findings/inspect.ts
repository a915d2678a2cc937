import type { Comparison } from '../../engine/comparison';
import { breathe } from '../../engine/pacing';
import { causeOf } from '../../model/errors';
import type { Finding } from '../../model/insights';
import type { Degraded } from '../../model/report';
import { manifestsOf } from '../manifest';
import { codeFileOf } from './code/code-file';
import type { FindingRule, Inspection } from './rule';

export interface Findings {
  findings: Finding[];
  checked: string[];
  degraded: Degraded[];
}

export function notScannedFinding(path: string | null, reason: string): Finding {
  const what = path === null ? 'The changed code' : 'This code';
  const message = `${what} could not be scanned, because ${reason}. It may hold anything.`;
  return { rule: 'not-scanned', level: 'high', side: 'new', path, line: null, message };
}

/** Runs some rules over a comparison. */
export async function inspect(comparison: Comparison, rules: readonly FindingRule[]): Promise<Findings> {
  const findings: Finding[] = [];
  const degraded = new Map<string, Degraded>();
  const inspection: Inspection = {
    comparison,
    manifests: await manifestsOf(comparison),
    report: (rule, level, { path, line = null }, message) =>
      findings.push({ rule, level, side: 'new', path, line, message }),
    skip: (path, reason) => degraded.set(`${path} ${reason}`, { path, stage: 'findings', reason }),
    notScanned({ path, language }, { unread, stopped }) {
      const known = degraded.size;
      inspection.skip(path, `${unread[0]!.toUpperCase()}${unread.slice(1)}, so its code was not scanned.`);
      if (degraded.size > known && stopped && language && !language.declarative)
        findings.push(notScannedFinding(path, unread));
    },
  };

  const scans = rules.map((rule) => rule.start(inspection));
  for (const pair of scans.some((scan) => scan.file) ? comparison.pairs : []) {
    await breathe();
    const file = codeFileOf(pair, inspection);
    for (const scan of file ? scans : []) {
      // A file built to break one rule must not silence the others.
      try {
        await scan.file?.(file!);
      } catch (error) {
        inspection.notScanned(file!, { unread: `a check failed (${causeOf(error)})`, stopped: true });
      }
    }
  }
  for (const scan of scans) {
    try {
      await scan.finish?.();
    } catch (error) {
      inspection.skip(null, `A check could not be made: ${causeOf(error)}.`);
    }
  }
  return { findings, checked: rules.map((rule) => rule.looksFor), degraded: [...degraded.values()] };
}
