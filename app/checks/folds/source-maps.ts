import { type Pair, diffOf } from '../../core/diff/pair';
import { hasLoneReturn } from '../../languages/positions';
import { SIDES, type Sides } from '../../model/report';
import { type Labels, label, linesOfChange } from './input';

const FIELDS =
  /^(?:version|file|sourceRoot|sources|sourcesContent|names|mappings|rangeMappings|ignoreList|debug_?[iI]d|x_\w+)$/;

export const isNamedAsMap = ({ path }: Pair): boolean => path.endsWith('.map');

function isSourceMap(bytes: Buffer): boolean {
  try {
    // All that is tested is ASCII, and decoding the rest would take longer than parsing it.
    const text = bytes.toString('latin1');
    const map = JSON.parse(text) as Record<string, unknown>;
    const hasMappings = typeof map.mappings === 'string' && !/[^A-Za-z\d+/,;]/.test(map.mappings);
    return (
      map.version === 3 &&
      !hasLoneReturn(text) &&
      hasMappings &&
      Array.isArray(map.sources) &&
      Object.keys(map).every((key) => FIELDS.test(key))
    );
  } catch {
    return false;
  }
}

/**
 * Says whether the file is a source map, and so is folded. The name proves nothing: Node runs any file that is required.
 * A shell would expand the strings of an executable one.
 */
export function foldSourceMap(pair: Pair, bytes: Sides<Buffer>, labels: Labels): boolean {
  if (!isNamedAsMap(pair) || !SIDES.every((side) => !pair[side] || isSourceMap(bytes[side]))) return false;
  if (pair.new?.executable && (bytes.new.includes('$(') || bytes.new.includes('`'))) return false;
  for (const change of diffOf(pair).changes) label(labels, linesOfChange(change), { fold: 'source-maps' });
  return true;
}
