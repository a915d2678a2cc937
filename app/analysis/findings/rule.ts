import type { Comparison } from '../../engine/comparison';
import type { Manifest } from '../../ecosystems/manifest';
import type { Level } from '../../model/insights';
import type { Degraded, Sides } from '../../model/report';
import type { Unread } from '../../languages/language';
import type { Code, CodeFile } from './code/code-file';

export interface Inspection {
  comparison: Comparison;
  manifests: Sides<Manifest>;
  report(rule: string, level: Level, place: { path: string | null; line?: number | null }, message: string): void;
  /** Records a check that could not be made. */
  skip(path: Degraded['path'], reason: string): void;
  /** Records changed code that could not be read. If a limit or a crash is to blame, that is a finding too. */
  notScanned(code: Pick<Code, 'path' | 'language'>, why: Unread): void;
}

export interface Scan {
  /** Gets each file of code that is new or has changed. */
  file?(file: CodeFile): void | Promise<void>;
  /** Runs after the files. */
  finish?(): void | Promise<void>;
}

/** One kind of finding. It reports only what is new in this version. */
export interface FindingRule {
  /** Ends the sentence "Tare looked for …". */
  looksFor: string;
  start(inspection: Inspection): Scan;
}
