// The releases between two published versions, and which of them brought a change.
import * as z from 'zod';
import type { Artifact } from './artifact';
import type { Insights, Place } from './insights';
import type { Figures } from './json-report';
import { SIDES, type Sides } from './report';
import { formatBytes, listedFew, plural } from './wording';

export interface TimelineRelease {
  version: string;
  published: string | null;
  publisher: string | null;
  /** The reason, which may be empty; null unless it is yanked. */
  yanked: string | null;
  /** It was published after a higher version, and so did not lead to the new side. */
  backport: boolean;
  /** The ids of the advisories that it fixes. Null unless they were looked up. */
  fixes: string[] | null;
}

/** The names of the two files that were compared. Null where a release has one kind of file, or could not be fetched. */
export type StepFiles = Sides<string | null>;

export function filesOf(step: Sides<Artifact | null>): StepFiles {
  const fileOf = (release: Artifact | null) => (release?.origin?.variant ? release.origin.file : null);
  return { old: fileOf(step.old), new: fileOf(step.new) };
}

export interface Timeline {
  /** From the first after the old side, up to the new side. */
  releases: TimelineRelease[];
  prereleasesLeftOut: number;
  /** What is not in the cache. A size that the registry does not state is taken from the two sides. */
  download: { releases: number; bytes: number };
  /** Why only the cached releases are listed; null when the registry answered. */
  offline: string | null;
  /** Why the look-up of advisories did not end. */
  advisoriesGap?: string;
}

export interface StepFigures extends Figures, Pick<Insights, 'findings' | 'degraded'> {
  breaking: number;
  /** What is odd about the release's archive, and what was left out of it. */
  warnings: string[];
  /** With a text to seek: the files in which it stands more or less often than before. */
  matches?: { path: string; old: number; new: number }[];
}

/** A release, compared with the nearest one before it that could be read. Only a backport follows a backport. */
export interface TimelineStep extends TimelineRelease {
  since: string;
  files: StepFiles;
  /** Null with an error, and for a step that a filter leaves out. */
  figures: StepFigures | null;
  error: string | null;
}

/** A range that needs more asks before it starts. */
export const isLongDownload = ({ download }: Timeline) => download.releases > 10 || download.bytes > 50e6;

export const downloadText = ({ download }: Timeline) =>
  `${plural(download.releases, 'release')}, about ${formatBytes(download.bytes)}`;

const inFile = { side: z.enum(SIDES), path: z.string() };
const range = z.tuple([z.int(), z.int()]).nullable();

/** What "Which release?" is asked about. */
export const traceSubjectSchema = z.discriminatedUnion('kind', [
  /** The hunk at a line, from 1, or else the file's first. */
  z.object({ kind: z.literal('hunk'), ...inFile, line: z.int().nullable() }),
  z.object({ kind: z.literal('symbol'), ...inFile, old: range, new: range }),
  z.object({ kind: z.literal('finding'), rule: z.string(), path: z.string().nullable(), message: z.string() }),
  z.object({ kind: z.literal('api'), symbol: z.string(), change: z.string(), detail: z.string().nullable() }),
]);

export type TraceSubject = z.infer<typeof traceSubjectSchema>;

/** A release in which more or less of a change is present than in the one before it. */
export interface TracedRelease extends TimelineRelease {
  since: string;
  files: StepFiles;
  /** Where the step has the change, if that is a change of lines. */
  place: Place | null;
  effect: 'brings' | 'brings-part' | 'completes' | 'takes-back';
  /** Releases between `since` and this one that could not be read. The change may be theirs. */
  unreadable: string[];
}

export interface Trace {
  /** On the line of releases that led to the new side. */
  arrivals: TracedRelease[];
  backports: TracedRelease[];
  /** Releases that were not fetched, because those on both sides of them agree. */
  unchecked: number;
  prereleasesLeftOut: number;
}

const EFFECTS: Record<TracedRelease['effect'], string> = {
  brings: 'brought it',
  'brings-part': 'brought a part of it',
  completes: 'gave it its present form',
  'takes-back': 'took it back',
};

export function arrivalText({ version, effect, unreadable }: TracedRelease): string {
  const others = unreadable.length > 0 ? `, unless ${listedFew(unreadable)} did, which could not be read` : '';
  return `${version} ${EFFECTS[effect]}${others}.`;
}
