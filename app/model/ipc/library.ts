import * as z from 'zod';
import type { HistoryPage, LookUp, RegistryInUse } from '../library';
import type { ReleaseFile, Versions } from '../releases';
import type { Identity, Sides } from '../report';
import type { Source } from '../source';
import { takes } from './call';
import { inComparison } from './comparison';

const ofPackage = z.object({ ecosystem: z.string(), name: z.string() });
const ofEntry = z.object({ entry: z.string() });

export const libraryCalls = {
  /** Reads what was typed or pasted into the package field, and finds it. It ends the look-up before it. */
  lookUp: takes(z.object({ text: z.string() })).returns<LookUp>(),
  cancelLookUp: takes(z.void()).returns(),
  versions: takes(ofPackage).returns<Versions & { lastApproved: string | null }>(),
  releaseFiles: takes(ofPackage.extend({ version: z.string() })).returns<
    Pick<ReleaseFile, 'name' | 'variant' | 'size' | 'yanked'>[]
  >(),
  /** What a dropped file says that it is; null unless it could be published. Makes no request. */
  identify: takes(z.object({ token: z.string() })).returns<Record<keyof Identity | 'title', string> | null>(),
  readLink: takes(z.object({ link: z.string() })).returns<Sides<Source>>(),
  /** Whether `old` is the later version, by the ecosystem's own order. */
  isDowngrade: takes(z.object({ ecosystem: z.string(), old: z.string(), new: z.string() })).returns<boolean>(),
  linkTo: takes(
    z.record(z.enum(['old', 'new']), ofPackage.extend({ version: z.string(), file: z.string().optional() })),
  ).returns<string>(),

  history: takes(z.object({ search: z.string(), limit: z.int().positive() })).returns<HistoryPage>(),
  pinEntry: takes(ofEntry.extend({ pinned: z.boolean() })).returns(),
  /** False undoes it. The files of a deleted entry are kept until the next start, or until the cache is cleared. */
  deleteEntry: takes(ofEntry.extend({ deleted: z.boolean() })).returns(),
  rememberSelection: takes(inComparison.extend({ path: z.string() })).returns(),

  registriesInUse: takes(z.void()).returns<RegistryInUse[]>(),
  /** An empty address gives the choice back to the user's own tools. */
  overrideRegistry: takes(z.object({ ecosystem: z.string(), address: z.string() })).returns<Record<string, string>>(),
  cacheUsage: takes(z.void()).returns<{ folder: string; bytes: number; pinnedBytes: number }>(),
  clearCache: takes(z.void()).returns(),
};

export interface LibraryEvents {
  historyChanged: null;
  /** Something went wrong that no request was waiting for. */
  problem: string;
}
