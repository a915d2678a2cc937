import * as z from 'zod';
import { type Entry, textOf } from '../../core/archive/entry';
import { type Pair, linesOf } from '../../core/diff/pair';
import { bySide } from '../../model/report';
import { runAt } from '../../model/runs';
import { visible } from '../../model/wording';
import type { Rendering } from './rendering';
import { splitShown } from './shown-lines';

const mapSchema = z.looseObject({
  sources: z.array(z.string().nullable()),
  sourcesContent: z.array(z.string().nullable()).min(1),
  mappings: z.string().regex(/^[A-Za-z0-9+/,;]*$/),
  names: z.array(z.string()).optional(),
});

function parsed(entry: Entry): z.infer<typeof mapSchema> | null {
  try {
    return mapSchema.parse(JSON.parse(textOf(entry)));
  } catch {
    return null;
  }
}

interface MapLines {
  lines: string[];
  /** The lines of each source, with its heading. */
  sources: { start: number; end: number; name: string }[];
}

function linesOfMap(entry: Entry | null): MapLines | null {
  if (!entry) return { lines: [], sources: [] };
  const map = parsed(entry);
  if (!map) return null;
  const { sources, sourcesContent, mappings: _mappings, names: _names, ...fields } = map;
  const embedded = Array.from({ length: Math.max(sources.length, sourcesContent.length) }, (_, index) => ({
    name: sources[index] ?? '(no name)',
    content: sourcesContent[index] ?? '// (not embedded)',
  }));
  const lines = Object.entries(fields).map(([name, value]) => `// ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
  // By name, because a bundler's order shifts with every new import.
  const byName = embedded.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const placed = byName.map(({ name, content }) => {
    const start = lines.length;
    for (const line of ['', `// ──── ${visible(name)} ────`, ...splitShown(content)]) lines.push(line);
    return { start, end: lines.length, name };
  });
  return { lines, sources: placed };
}

export const isSourceMap = ({ path }: Pair) => /\.map$/i.test(path);

/** Null unless each side is a map that embeds its sources. */
export function renderSourceMap(pair: Pair): Rendering | null {
  if (!isSourceMap(pair) || !linesOf(pair)) return null;
  const { old: before, new: after } = bySide(pair, linesOfMap);
  if (!before || !after) return null;
  return {
    rendition: 'sources',
    lines: { old: before.lines, new: after.lines },
    labelOf: ({ oldStart, newStart, newEnd }) =>
      (newEnd > newStart ? runAt(after.sources, newStart) : runAt(before.sources, oldStart))?.name ?? '',
    grammar: /\.css\.map$/i.test(pair.path) ? 'scss' : 'typescript',
    statement: 'It is a source map, compared by the sources that it embeds. Its mappings and names are not shown.',
    whenSame: 'The embedded sources are the same, but the bytes differ.',
  };
}
