// A report is made to be passed on, so it quotes no secret. Only a patch is exact.
import { type Mask, entriesAt, maskFor, maskedData, maskedLine } from '../checks/findings/code/secret-mask';
import type { Result } from '../checks/result';
import type { Entry } from '../core/archive/entry';
import { diffOf, entriesOfPair } from '../core/diff/pair';
import { placesOf } from '../model/insights';
import type { Block, Document } from './document';

/** The files of which the analysis quotes a part, and those in which it found a secret. */
export function quotedFiles(result: Result): Entry[] {
  const { comparison, findings, manifest, dependencies, changelog, releaseNotes, api } = result;
  const secret = findings.filter(({ rule }) => rule === 'secret' || rule === 'credential-file');
  const cut = api.filter(({ detail, diff }) => diff ?? detail?.includes('…'));
  const places = [...secret.flatMap(placesOf), ...manifest, ...dependencies, changelog, releaseNotes?.notes[0], ...cut];
  return entriesAt(
    comparison,
    places.map((place) => place?.path),
  );
}

function* maskedBlocks(blocks: Iterable<Block>, mask: Mask): Generator<Block> {
  for (const block of blocks) {
    if (block.kind !== 'diff') {
      yield maskedData(block, mask);
      continue;
    }
    // A hunk's label is a line from above it.
    const inPlace = (text: string, isLabel: boolean) =>
      isLabel
        ? text.replace(/(?<=^@@ .*? @@ ).*/s, (label) => maskedLine(block.path, label))
        : maskedLine(block.path, text);
    yield {
      ...block,
      lines: block.lines.map((line) => {
        const text = mask(inPlace(line.text, line.sign === '@'));
        return text === line.text ? line : { ...line, text, words: undefined };
      }),
    };
  }
}

/** Both sides count: a secret that a release removes may still be valid. */
export async function maskedDocument({ title, lead, sections }: Document, result: Result): Promise<Document> {
  const changed = result.comparison.pairs.filter((pair) => diffOf(pair).changes.length > 0).flatMap(entriesOfPair);
  const texts: string[] = [];
  // A section that is no list yet holds only what the changed files do.
  for (const { blocks } of sections) if (Array.isArray(blocks)) maskedData(blocks, (text) => (texts.push(text), text));
  const mask = await maskFor(texts.join('\n'), [...changed, ...quotedFiles(result)]);
  return {
    title: mask(title),
    lead,
    sections: sections.map((section) => ({ ...section, blocks: maskedBlocks(section.blocks, mask) })),
  };
}
