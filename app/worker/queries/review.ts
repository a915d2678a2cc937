import { type Pair, diffOf } from '../../diff/pair';
import type { Comparison } from '../../engine/comparison';
import { breathe } from '../../engine/pacing';
import { keyOfSnapshot } from '../../engine/snapshot';
import { TareError } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { InnerArchive, reviewQueries } from '../../model/ipc/review';
import { type RunningSearch, startSearch } from '../../search/running-search';
import { imageAddressOf } from '../../views/file-type';
import { bytesAt, differingRow } from '../../views/hex';
import { compareInnerArchive } from '../../views/inner-archive';
import { markKeyOf } from '../../views/mark-key';
import { packedViewOf } from '../../views/packed-view';
import { bySide } from '../../views/rendering';
import { nextChunk, offerChunks, textOrOffer } from '../chunks';
import { innerPairsOf, pairAt, rowsOf } from '../files';

const versionsOf = (comparison: Comparison) => bySide(comparison, (side) => side.identity.version);

async function listInnerArchive(pair: Pair, comparison: Comparison): Promise<InnerArchive> {
  const { pairs, warnings } = await compareInnerArchive(pair, versionsOf(comparison));
  const known = innerPairsOf(comparison);
  const rows = rowsOf(pairs, comparison.pairs.length + comparison.unchanged.length + known.length);
  for (const inner of pairs) known.push(inner);
  const files: InnerArchive['files'] = [];
  for (const [index, row] of rows.entries()) {
    await breathe();
    const { added, removed, binary } = diffOf(pairs[index]!);
    files.push({ ...row, counts: { added, removed, binary } });
  }
  return { files, warnings };
}

let search: RunningSearch | null = null;

export const reviewAnswers: Answers<typeof reviewQueries, Comparison> = {
  async reviewSubject(_, comparison) {
    const marks: string[] = [];
    for (const pair of comparison.pairs) {
      await breathe();
      marks.push(markKeyOf(pair));
    }
    const { ecosystem, name } = comparison.new.identity;
    return { keys: bySide(comparison, keyOfSnapshot), ecosystem, name, versions: versionsOf(comparison), marks };
  },
  async startExport({ format, review }, comparison) {
    const { FORMATS } = await import('../../report/formats');
    const { write } = FORMATS.find(({ id }) => id === format)!;
    return offerChunks(write({ comparison, pairs: comparison.pairs, binary: true, review }));
  },
  nextChunk: ({ offer }) => nextChunk(offer),

  async shownFile({ file, as, ignoreWhitespace }, comparison) {
    const { json, text } = await packedViewOf(pairAt(comparison, file), { as, ignoreWhitespace });
    return { json, text: text && bySide(text, textOrOffer) };
  },
  images: ({ file }, comparison) => bySide(pairAt(comparison, file), imageAddressOf),
  bytes: ({ file, offset, length }, comparison) => bytesAt(pairAt(comparison, file), offset, length),
  differingRow: ({ file, from, step }, comparison) => differingRow(pairAt(comparison, file), from, step),
  innerArchive: ({ file }, comparison) => listInnerArchive(pairAt(comparison, file), comparison),

  setSearch(request, { pairs, unchanged }) {
    search?.stop();
    search = null;
    if (request.search)
      search = startSearch(request.search.everything ? [...pairs, ...unchanged] : pairs, request.search);
  },
  searchProgress() {
    if (!search) throw new TareError('No search is running.');
    return search.take();
  },
};
