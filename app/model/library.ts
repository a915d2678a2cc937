import type { Sides, Totals } from './report';
import type { ReviewSummary } from './review';

/** A comparison or a queue that was made in the window. */
export interface HistoryEntry {
  id: string;
  /** The two sides by content, as the `sideKeys` query names them. */
  keys: Sides<string>;
  ecosystem: string | null;
  /** Null unless both sides are one package. */
  name: string | null;
  /** Each side's version, or what else tells it from the other. */
  labels: Sides<string>;
  totals: Totals;
  /** When it was last opened, in ISO 8601. */
  openedAt: string;
  pinned: boolean;
  /** The path of the file that was selected last. */
  selected: string | null;
  /** For a queue, how many rows it has. */
  upgrades: number | null;
}

export interface HistoryPage {
  entries: (HistoryEntry & { review: ReviewSummary | null })[];
  /** How many match. */
  total: number;
  /** Set when a damaged database was set aside. */
  notice: string | null;
}

/** What the package field was given, read for one ecosystem. */
export interface Match extends Sides<string | null> {
  ecosystem: string;
  title: string;
  name: string;
  /** Typed into the field, it means this package and no other. */
  spec: string;
  /** Whether the text named versions. If not, `old` and `new` are the defaults, and a null `old` is nothing. */
  isComplete: boolean;
  file?: string | undefined;
  lastApproved: string | null;
  /** Why the cache stood in for the registry, if it did. */
  offline: string | null;
}

export interface LookUp {
  matches: Match[];
  /** Where the name may exist too: not asked, since the name may be private, or not answering. */
  elsewhere: Pick<Match, 'title' | 'spec'>[];
}

export interface RegistryInUse {
  ecosystem: string;
  title: string;
  indexes: { address: string; reason: string; only: string | null; hasCredentials: boolean }[];
  problem: string | null;
}
