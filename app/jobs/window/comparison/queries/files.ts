import { type Pair, diffOf } from '../../../../core/diff/pair';
import type { Comparison } from '../../../../core/comparison';
import { breathe } from '../../../../core/pacing';
import { keyOfSnapshot } from '../../../../core/snapshot';
import type { Answers } from '../../../../model/ipc/call';
import type { InnerArchive, fileQueries } from '../../../../model/ipc/files';
import { toMessageJson } from '../../../../model/ipc/json';
import { imageAddressOf } from '../../../../output/views/file-type';
import { bytesAt, differingRow } from '../../../../output/views/hex';
import { compareInnerArchive } from '../../../../output/views/inner-archive';
import { packedViewOf } from '../../../../output/views/packed-view';
import { bySide } from '../../../../output/views/rendering';
import { nextChunk, textOrOffer } from '../chunks';
import { innerPairsOf, pairAt, rowsOf } from '../files';

async function listInnerArchive(pair: Pair, comparison: Comparison): Promise<InnerArchive> {
  const { pairs, warnings } = await compareInnerArchive(
    pair,
    bySide(comparison, (side) => side.identity.version),
  );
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

export const fileAnswers: Answers<typeof fileQueries, Comparison> = {
  sideKeys: (_, comparison) => bySide(comparison, keyOfSnapshot),
  unchangedFiles: (_, comparison) => toMessageJson(rowsOf(comparison.unchanged, comparison.pairs.length)),
  async shownFile({ file, as, ignoreWhitespace }, comparison) {
    const { json, text } = await packedViewOf(pairAt(comparison, file), { as, ignoreWhitespace });
    return { json, text: text && bySide(text, textOrOffer) };
  },
  nextChunk: ({ offer }) => nextChunk(offer),
  images: ({ file }, comparison) => bySide(pairAt(comparison, file), imageAddressOf),
  bytes: ({ file, offset, length }, comparison) => bytesAt(pairAt(comparison, file), offset, length),
  differingRow: ({ file, from, step }, comparison) => differingRow(pairAt(comparison, file), from, step),
  innerArchive: ({ file }, comparison) => listInnerArchive(pairAt(comparison, file), comparison),
};
