import * as z from 'zod';
import type { FileRow } from '../comparison-events';
import type { PackedView, TextOrOffer } from '../file-view';
import { KIB } from '../limits';
import type { Counts, Sides } from '../report';
import { takes } from './call';
import { inComparison, inFile } from './comparison';
import type { Json } from './json';

export interface InnerArchive {
  files: (FileRow & { counts: Counts })[];
  warnings: string[];
}

const offset = z.int().nonnegative();

export const fileQueries = {
  /** Names each side by its content. Whatever is stored about a comparison is stored under these two. */
  sideKeys: takes(inComparison).returns<Sides<string>>(),
  unchangedFiles: takes(inComparison).returns<Json<FileRow[]>>(),
  shownFile: takes(inFile.extend({ as: z.enum(['best', 'raw', 'strings']), ignoreWhitespace: z.boolean() })).returns<
    PackedView<TextOrOffer>
  >(),
  /** Null at the end. An offer that came with a file's view is asked for with that file. */
  nextChunk: takes(
    inComparison.extend({ offer: z.int(), file: inFile.shape.file.optional() }),
  ).returns<Uint8Array | null>(),
  /** As data addresses; null for a side that is no image. */
  images: takes(inFile).returns<Sides<string | null>>(),
  bytes: takes(inFile.extend({ offset, length: offset.max(64 * KIB) })).returns<Sides<Uint8Array>>(),
  /** The first row of the next or the previous run of differing rows. From row -1, that is the first run. */
  differingRow: takes(inFile.extend({ from: z.int().min(-1), step: z.literal([1, -1]) })).returns<number | null>(),
  innerArchive: takes(inFile).returns<InnerArchive>(),
};
