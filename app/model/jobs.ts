// The library: what `openTare` takes and gives. docs/library.md describes it.
import type { Attention } from './attention';
import type { Check } from './checks';
import type { Level } from './insights';
import type { Report } from './json-report';
import type { Exposure, Offer, OfferLane } from './offers';
import type { OnProgress } from './progress';
import type { SourceCheck } from './repository';
import type { Role } from './roles';
import type { StepFigures, TimelineStep } from './timeline';
import type { Upgrade } from './upgrades';

export interface TareOptions {
  /** Where relative paths start, and whose registry settings count. By default, the user's home folder. */
  cwd?: string;
  /** The data folder. By default, the one that the window and the command line use. */
  home?: string;
  /** By default, that of the process. */
  env?: Record<string, string | undefined>;
  /** Use the cache alone. */
  offline?: boolean;
  onProgress?: OnProgress;
  /** Hears what the command line says beside its result. */
  onNotice?(message: string): void;
}

export interface JobOptions {
  offline?: boolean;
  signal?: AbortSignal;
}

export interface SideOptions extends JobOptions {
  /** Which file of a release: a part of its name, or `sdist` or `wheel`. */
  file?: string;
  oldFile?: string;
  newFile?: string;
}

export interface SourceOptions extends SideOptions {
  /** The folder of a clone, or an https address. */
  repo?: string;
  ref?: string;
}

export interface AdvisoryOptions {
  /** Look advisories up. By default, as the settings say. */
  advisories?: boolean;
  /** Look them up in a folder of OSV files or zips, or at the address of a mirror of OSV's database. */
  advisoriesFrom?: string;
}

export type Gate = Level | 'breaking' | 'vulnerable' | 'unreviewed';

export interface DiffOptions extends SourceOptions, AdvisoryOptions {
  /** Only these files, folders or globs. `:!PATH` leaves one out. */
  paths?: string[];
  role?: Role[];
  /** The folder whose uses of the package are checked. */
  project?: string;
  failOn?: Exclude<Gate, 'unreviewed'>[];
  /** Read release notes from the package's repository, if it holds none. By default, as the settings say. */
  releaseNotes?: boolean;
  /** Put binary files in a patch. */
  binary?: boolean;
}

export interface UpgradesOptions extends JobOptions, AdvisoryOptions {
  /** Either the branch whose merge base the working tree is compared with, or two lockfiles. */
  base?: string;
  lockfiles?: [old: string, new: string];
  project?: string;
  allowSource?: string[];
  failOn?: Gate[];
  /** The review file. By default, the project's tare-reviews.toml. */
  reviews?: string;
  /** Each a `NAME` or `NAME@VERSION` to record a verdict on, for the reason in `note`. `approve` also takes globs. */
  approve?: string[];
  reject?: string[];
  note?: string;
}

export interface OutdatedOptions extends JobOptions, AdvisoryOptions {
  /** Only these direct dependencies, and those that have to move with them. */
  names?: string[];
  project?: string;
  allowSource?: string[];
  /** Fails on an open advisory of a locked package. */
  failOn?: 'vulnerable'[];
}

export interface LogOptions extends SideOptions, AdvisoryOptions {
  paths?: string[];
  /** Only the releases that change how often this text stands in a file. */
  text?: string;
  prereleases?: boolean;
}

export interface UpgradesReport {
  schema: 1;
  upgrades: (Upgrade & { attention: Attention[] })[];
  notes: string[];
  lockfiles: string[];
  base: string | null;
}

export interface OutdatedCandidate extends Upgrade, Pick<Offer, 'inRange' | 'tiers' | 'lifts'> {
  attention: Attention[];
  lane: OfferLane;
  /** The other upgrades that have to be taken with it. */
  needs: { name: string; version: string }[];
  /** For a shell in the project's folder. It takes those too. */
  command: string;
}

export interface OutdatedReport {
  schema: 1;
  /** The direct dependencies that have a newer version. Their candidates run from the earliest. */
  dependencies: (Pick<Upgrade, 'ecosystem' | 'name' | 'lockfile' | 'dev'> & {
    locked: string;
    ranges: string[];
    candidates: OutdatedCandidate[];
  })[];
  /** How many direct dependencies the registries answered for. */
  lookedUp: number;
  /** The locked packages that have an open advisory. Null unless advisories were looked up. */
  exposed: Exposure[] | null;
  /** How that look-up ended. */
  checks: Check[];
  notes: string[];
  lockfiles: string[];
}

export interface LogReport {
  schema: 1;
  /** One that could not be read has its `error`, and null for its figures. */
  releases: (Omit<TimelineStep, 'figures'> & { [Key in keyof StepFigures]: StepFigures[Key] | null })[];
  prereleasesLeftOut: number;
  offline: string | null;
}

export interface SourceReport extends SourceCheck {
  schema: 1;
}

/** How a job ended that did not throw. */
export interface Ending {
  /** Whether the two sides differ, or the package and its commit. */
  differs: boolean;
  /** Each reason for which a gate of `failOn` fails. */
  failures: string[];
  /** What could not be read or compared, although the rest was. */
  errors: string[];
}

export interface Output<Format extends string> {
  format: Format;
  /** A person reads it at once, so it may hold a checker's messages, which can quote the project. */
  isTerminal?: boolean;
  /** Whether a comparison's `text` has a terminal's colours. */
  hasColour?: boolean;
  /** The command that was run, with these options in the place of `--brief`. A brief names it for what it leaves out. */
  commandWith?: ((flags: string) => string) | undefined;
  /** Returning false ends the output, but not the gates. */
  write(chunk: string | Uint8Array): boolean | void | Promise<boolean | void>;
}

export type DiffFormat = 'text' | 'brief' | 'stat' | 'patch' | 'json' | 'markdown' | 'html';

/** The jobs, with their results written as the command line prints them. */
export interface Printing {
  diff(before: string, after: string, options: DiffOptions, output: Output<DiffFormat>): Promise<Ending>;
  upgrades(options: UpgradesOptions, output: Output<'text' | 'brief' | 'json' | 'markdown'>): Promise<Ending>;
  outdated(options: OutdatedOptions, output: Output<'text' | 'brief' | 'json' | 'markdown'>): Promise<Ending>;
  log(before: string, after: string, options: LogOptions, output: Output<'text' | 'brief' | 'json'>): Promise<Ending>;
  source(side: string, options: SourceOptions, output: Output<'text' | 'json' | 'patch'>): Promise<Ending>;
}

/** A side is the path of an archive or a folder, a spec such as `npm:NAME@VERSION`, or just `@VERSION`. */
export interface Tare {
  diff(before: string, after: string, options?: DiffOptions): Promise<Report & Ending>;
  upgrades(options: UpgradesOptions): Promise<UpgradesReport & Ending>;
  outdated(options?: OutdatedOptions): Promise<OutdatedReport & Ending>;
  log(before: string, after: string, options?: LogOptions): Promise<LogReport & Ending>;
  source(side: string, options: SourceOptions): Promise<SourceReport & Ending>;
  print: Printing;
  /** Cancels the jobs that are running, and refuses later ones. */
  close(): void;
}
