import type { BinaryChange } from './binaries';
import type { BundledLibrary } from './bundles';
import type { MinifiedFile } from './file-view';
import type { NoteOnChange, ReleaseNotes } from './release-notes';
import type { Degraded, Side } from './report';
import type { NewlyLoaded } from './roles';
import type { SmallDiff } from './small-diff';

export const LEVELS = ['high', 'medium', 'low'] as const;
export type Level = (typeof LEVELS)[number];

/** Where a row of the Overview leads. Lines count from 1; null stands for the whole file, or the whole archive. */
export interface Place {
  side: Side;
  path: string | null;
  line: number | null;
}

/** Something new in this version that deserves a look. */
export interface Finding extends Place {
  rule: string;
  level: Level;
  message: string;
  /** Why it matters, and what to look at. */
  advice?: string;
  /** Every place that has this cause, with the finding's own first. */
  places?: Place[];
}

/** A message may end in a quoted command, and so without a full stop. */
export const withAdvice = ({ message, advice }: Finding): string =>
  advice ? `${message}${message.endsWith('.') ? '' : ' —'} ${advice}` : message;

export const placesOf = (finding: Finding): Place[] => finding.places ?? [finding];

/** A finding, a breaking change or lines that the commit lacks, as the tree, the page and the editor point it out. */
export interface Mark extends Place {
  level: Level | 'breaks' | 'uncommitted';
  /** Where it covers more than one line. */
  lastLine?: number;
  text: string;
}

export interface DependencyChange extends Place {
  name: string;
  scope: string;
  /** The range; null on the side that lacks the dependency. */
  old: string | null;
  new: string | null;
}

/** One field of the manifest, changed or not. */
export interface ManifestFact extends Place {
  field: string;
  changed: boolean;
  text: string;
  /** The same change line by line, where `text` is too long to take in. */
  diff?: SmallDiff;
}

export type ApiChangeKind = 'removed' | 'added' | 'required' | 'optional' | 'retyped' | 'deprecated' | 'changed';

/** What a change does to code that relies on it, the worst first. */
export const GRADES = ['breaks', 'may-break', 'none'] as const;
export type Grade = (typeof GRADES)[number];

export interface ApiChange extends Place {
  symbol: string;
  change: ApiChangeKind;
  /** The grade is `breaks`. */
  breaking: boolean;
  detail: string | null;
  grade: Grade;
  /** For a long type: the members that changed. */
  diff?: SmallDiff;
  /** What goes with it, such as the names of a module that was removed. */
  members?: string[];
  /** For a break in a report: the release note that names it. */
  note?: NoteOnChange;
}

/** What a count of changed lines does not tell. */
export interface Contents {
  /** Null where the package holds no notes on these releases. */
  releaseNotes: ReleaseNotes | null;
  /** The guides to this upgrade that the package ships. */
  upgradeGuides: Place[];
  bundled: BundledLibrary[];
  binaries: BinaryChange[];
  minified: MinifiedFile[];
}

/** What the Overview says before the lines to read. */
export interface Insights extends Contents {
  manifest: ManifestFact[];
  dependencies: DependencyChange[];
  changelog: (Place & { text: string }) | null;
  api: ApiChange[];
  /** False where an empty `api` says nothing. */
  apiCompared: boolean;
  /** What was compared, or why nothing was, and whether the version number warns of a break. */
  apiNotes: string[];
  /** The parts of the API that could not be read, such as "2 compiled modules without a stub". */
  apiUnread: string[];
  newlyLoaded: NewlyLoaded[];
  findings: Finding[];
  /** What the findings looked for. */
  checked: string[];
  degraded: Degraded[];
}

export function isAtLeast(level: Level, threshold: Level): boolean {
  return LEVELS.indexOf(level) <= LEVELS.indexOf(threshold);
}
