import { lazily } from '../../lookups';
import type { LineOf } from '../../positions';
import type { Dialect, Parsed } from '../parse';
import type { Survey } from '../survey';
import { attachMembers } from './attached';
import { readBlock, readCommonJs } from './blocks';
import type { Outlining } from './describe';
import type { FileOutline } from './model';

const SPACE = /\s*/y;
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"']+)/;

export function outlineOfProgram(
  text: string,
  lineAt: LineOf,
  parsed: Parsed,
  survey: Survey,
  dialect: Dialect,
): FileOutline {
  const typed = dialect !== 'javascript';
  const [deprecated, references] = [new Set<number>(), [] as string[]];
  for (const { start, end } of parsed.comments) {
    const comment = text.slice(start, end);
    const reference = typed && REFERENCE.exec(comment)?.[1];
    if (reference) references.push(reference);
    SPACE.lastIndex = end;
    if (comment.includes('@deprecated')) deprecated.add(end + SPACE.exec(text)![0].length);
  }
  const file: Outlining = {
    text,
    typed,
    lineAt,
    argumentsAt: lazily(() => Array.from(text.matchAll(/\barguments\b/g), ({ index }) => index)),
    deprecated,
    taken: new Set(),
    returned: new Set(),
    ambient: [],
    typeNames: [],
  };
  const block = readBlock(parsed.program.body, file, dialect === 'declarations');
  if (!typed) {
    readCommonJs(survey.outermost, parsed.program.body, block, file);
    attachMembers(survey, parsed.program.body, block, file);
  }
  for (const [name, all] of file.typeNames) {
    const flow = { input: file.taken.has(name), output: file.returned.has(name) };
    for (const bound of all) if ('described' in bound && (flow.input || flow.output)) bound.flow = flow;
  }
  block.open ||= !parsed.exact;
  const assignedProperties = typed ? new Set<string>() : survey.assignedProperties;
  return { ...block, ambient: file.ambient, references, assignedProperties };
}
