import { diffOf } from '../../diff/pair';
import { SIDES } from '../../model/report';
import { type FoldInput, label, numbersIn } from './input';

const FIELDS =
  /^(?:version|file|sourceRoot|sources|sourcesContent|names|mappings|rangeMappings|ignoreList|debug_?[iI]d|x_\w+)$/;

function isSourceMap(text: string): boolean {
  try {
    const map = JSON.parse(text) as Record<string, unknown>;
    const hasMappings = typeof map.mappings === 'string' && !/[^A-Za-z\d+/,;]/.test(map.mappings);
    return (
      map.version === 3 &&
      hasMappings &&
      Array.isArray(map.sources) &&
      Object.keys(map).every((key) => FIELDS.test(key))
    );
  } catch {
    return false;
  }
}

/** The name proves nothing: Node runs any file that is required. A shell would expand the strings of an executable one. */
export function foldSourceMap({ pair, sources, labels }: FoldInput): boolean {
  if (!pair.path.endsWith('.map')) return false;
  if (!SIDES.every((side) => !pair[side] || isSourceMap(sources[side].text))) return true;
  if (pair.new?.executable && /\$\(|`/.test(sources.new.text)) return true;
  for (const { oldStart, oldEnd, newStart, newEnd } of diffOf(pair).changes)
    label(labels, { old: numbersIn([oldStart, oldEnd]), new: numbersIn([newStart, newEnd]) }, { fold: 'source-maps' });
  return true;
}
