import type { Comparison } from '../../core/comparison';
import type { Manifest } from '../../ecosystems/manifest';
import type { Level } from '../../model/insights';
import type { Degraded, Sides } from '../../model/report';
import type { Unread } from '../../languages/language';
import type { RuleId } from './advice';
import type { Code, CodeFile } from './code/code-file';

/** A place in the new version. */
export interface Whereabouts {
  path: string | null;
  line?: number | null;
}

export interface Inspection {
  comparison: Comparison;
  manifests: Sides<Manifest>;
  /** There is no old version, so all of the package is new. */
  isFirstVersion: boolean;
  /** Reports with one rule, level and message become one finding, with all of their places. */
  report(rule: RuleId, level: Level, where: Whereabouts | Whereabouts[], message: string): void;
  /** Records a check that could not be made. */
  skip(path: Degraded['path'], reason: string, status?: Degraded['status']): void;
  /** Records changed code that could not be read. If a limit or a crash is to blame, that is a finding too. */
  notScanned(code: Pick<Code, 'path' | 'language'>, why: Unread): void;
}

export interface Scan {
  /** Gets each file of code that is new or has changed, and that the rule `reads`. */
  file?(file: CodeFile): void | Promise<void>;
  /** Runs after the files. */
  finish?(): void | Promise<void>;
}

/** A family of findings. It reports only what is new in this version. */
export interface FindingRule {
  /** Ends the sentence "Tare looked for …". Null where there was nothing that the rule could look at. */
  looksFor: string | ((inspection: Inspection) => string | null);
  /** For a rule that scans files: those that it can make sense of. By default, all code. */
  reads?(file: CodeFile): boolean;
  start(inspection: Inspection): Scan;
}
