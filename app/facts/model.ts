import type { CapableCall } from '../languages/calls';
import type { PackedDefinitions } from '../languages/definitions';
import type { PackedKinds } from '../languages/kinds';
import type { Unread } from '../languages/language';
import type { FileLinks } from '../languages/links';
import type { PackedRegions } from '../languages/regions';
import { MIB } from '../model/limits';

/** Above this a syntax tree takes hundreds of megabytes, so only one such file is read at a time. */
export const LARGE_BYTES = 3 * MIB;

/** What one reading of a file found. It is plain data, and depends only on the file's content and language. */
export interface Facts {
  kinds: PackedKinds;
  /** Why the kinds are not certain enough to fold by. */
  doubt: string | null;
  /** Why the file's lines, as they are drawn, may not be what its language reads. */
  misread: string | null;
  /** Where each line starts, and then where the last one ends. */
  lineStarts: Int32Array;
  definitions: PackedDefinitions;
  regions: PackedRegions;
  /** The calls that have a capability, in the order of their starts. */
  calls: CapableCall[];
  /** What the file declares, in the terms of its language's `api`. */
  outline: unknown;
  /** How its definitions lead to others. Only a reading that asked for them has them. */
  links?: FileLinks | undefined;
}

export const isRead = (facts: Facts | Unread): facts is Facts => !('unread' in facts);
