import { diffOf } from '../../core/diff/pair';
import { ECOSYSTEMS } from '../../ecosystems';
import { type SourceText, lineText } from '../../languages/tokens';
import { withOwnVersion } from './own-version';
import { type FoldInput, label, linesOfChange } from './input';

/** The manifests and lockfiles of ecosystems that Tare does not know. */
const OTHER_MANIFEST = /^(?:deno|jsr|bower|composer)\.json$|\.lock$/;

/** The package's own version stands near the top. Further down, a lockfile has thousands of other packages'. */
const MAX_TRIED = 20;

/** Whether a file names dependencies or scripts. */
export function isManifest(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return OTHER_MANIFEST.test(name) || ECOSYSTEMS.some(({ manifestName }) => manifestName?.test(name));
}

/** Whether a line gives the package's own version, and not that of a dependency or a script called "version". */
function declaresVersion({ text, starts }: SourceText, index: number, line: string): boolean {
  const above = text.slice(0, starts[index]);
  if (/^\s*"version"\s*:\s*"[^"]*",?\s*$/.test(line)) {
    const brackets = above.replace(/"(?:[^"\\\n]|\\.)*"|[^{}"]+/g, '');
    return brackets.replaceAll('}', '').length - brackets.replaceAll('{', '').length === 1;
  }
  if (/^Version: \S+\s*$/.test(line)) return true;
  if (!/^\s*version\s*=\s*\S+\s*$/.test(line)) return false;
  const section = above.match(/^\[.*\]/gm)?.at(-1);
  return section === undefined || /^\[(?:package|project|metadata|tool\.poetry)\]$/.test(section);
}

/** Of a manifest, only the line that declares its version folds. */
export function foldManifest(input: FoldInput): boolean {
  const { pair, sources, labels } = input;
  if (!isManifest(pair.path) && !isManifest(pair.old?.path ?? '')) return false;
  let tried = 0;
  for (const lines of diffOf(pair).changes.map(linesOfChange)) {
    const mentions = (index: number) => /^\s*"?version\b/i.test(lineText(sources.old, index));
    const from = lines.old.find(mentions);
    if (from === undefined) continue;
    const line = lineText(sources.old, from);
    const expected = withOwnVersion(line, input);
    const to = lines.new.find((index) => lineText(sources.new, index) === expected);
    if (to === undefined || expected === line) continue;
    if (++tried > MAX_TRIED) break;
    if (!declaresVersion(sources.old, from, line) || !declaresVersion(sources.new, to, expected)) continue;
    label(labels, { old: [from], new: [to] }, { fold: 'version' });
    break;
  }
  return true;
}
