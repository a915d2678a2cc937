// The sentences with which the Overview and the reports begin.
import type { Pair } from '../core/diff/pair';
import { ecosystemOf } from '../ecosystems';
import { type Comparison, isDowngrade, stepOf, summariesOf } from '../core/comparison';
import { apiCountsOf } from '../model/api-wording';
import { type BinaryChange, embeddedVersionText } from '../model/binaries';
import { type Finding, type Insights, LEVELS } from '../model/insights';
import { type ProjectImpact, impactSentence } from '../model/project';
import { isRunning, runningLines, tellingSymbols } from '../model/roles';
import { formatCount, listed, listedFew, plural, titleParts } from '../model/wording';
import { pinsSentence } from '../model/wrapped';
import { pinsOf } from './manifest/pins';
import { analyse } from '.';
import { insightsOf } from './insights';
import { type ReadFile, readFilesOf } from './read-files';
import type { Roles } from './roles';

const STEPS = {
  major: 'Major release',
  minor: 'Minor release',
  patch: 'Patch release',
  'minor-before-1': 'Minor release before 1.0',
  prerelease: null,
};

function releaseKind(comparison: Comparison): string | null {
  if (comparison.old.entries.size === 0) return 'New package';
  if (comparison.new.entries.size === 0) return 'Removed package';
  if (titleParts(summariesOf(comparison)).name === null) return null;
  if (isDowngrade(comparison)) return 'Downgrade';
  const [before, after] = [comparison.old.identity.version, comparison.new.identity.version];
  if (before === null || after === null) return null;
  if (before === after) return 'Same version, with other contents';
  if (ecosystemOf(comparison.new.identity.ecosystem)?.isPrerelease(after)) return 'Prerelease';
  const step = stepOf(comparison);
  return step === 'major' && /^v?0\./.test(after) ? 'Major release before 1.0' : step && STEPS[step];
}

const MAX_NAMED = 2;

/** "in 9 functions of 3 files", with the names where there are few. */
function placeText(files: ReadFile[]): string {
  const symbols = files.flatMap(({ roles }) => tellingSymbols(roles.symbols));
  const where = files.length === 1 ? files[0]!.pair.path : plural(files.length, 'file');
  const functions = symbols.filter(({ kind }) => kind === 'function' || kind === 'method');
  if (functions.length === 0) return `in ${where}`;
  const names = [...new Set(functions.map(({ name }) => name))];
  // A bundle numbers its modules, and a number would read as a count.
  const areNamed = names.length <= MAX_NAMED && names.every((name) => /\D/.test(name));
  return `in ${where}, touching ${areNamed ? listed(names) : plural(functions.length, 'function')}`;
}

function programsText(programs: BinaryChange[]): string {
  const versions = [...new Set(programs.flatMap((program) => program.versions.map(embeddedVersionText)))];
  const news = versions.length > 0 ? ` (${versions.slice(0, MAX_NAMED).join('; ')})` : '';
  return `${plural(programs.length, 'binary is new or changed', 'binaries are new or changed')}${news}`;
}

function runningSentence(files: ReadFile[], { minified, binaries }: Insights, loadsMore: boolean): string {
  const running = files.filter(({ roles }) => runningLines(roles.lines) > 0);
  const lines = running.reduce((sum, { roles }) => sum + runningLines(roles.lines), 0);
  const live = files.filter(({ roles, folds }) => isRunning(roles.role) && folds.needsReading);
  const paths = new Set(live.map(({ pair }) => pair.path));
  const programs = binaries.filter(({ path }) => paths.has(path));
  const packed = minified.filter(({ path }) => paths.has(path)).length;
  const others = live.length - running.length - programs.length;
  const removed = files.filter(({ roles }) => roles.role === 'removed').length;
  const parts = [
    ...(lines > 0
      ? [`${plural(lines, 'line')} of running code ${lines === 1 ? 'changes' : 'change'} ${placeText(running)}`]
      : []),
    ...(packed > 0 ? [`${plural(packed, 'of those files is', 'of those files are')} minified`] : []),
    ...(programs.length > 0 ? [programsText(programs)] : []),
  ];
  if (parts.length === 0 && others > 0)
    parts.push(`${plural(others, 'running file changes', 'running files change')} in more than lines`);
  if (parts.length > 0) return `${parts.join('; ')}.`;
  return `No running code ${loadsMore ? 'changes' : 'is left to read'}${removed > 0 ? `, but ${plural(removed, 'file is', 'files are')} removed` : ''}.`;
}

function newlyLoadedSentence(files: Roles['newlyLoaded']): string {
  if (files.length === 0) return '';
  const largest = files.toSorted((a, b) => b.lines - a.lines).map(({ path }) => path);
  const lines = files.reduce((sum, each) => sum + each.lines, 0);
  return ` It now loads ${listedFew(largest, 1)} (${plural(lines, 'line')}), which the old version already shipped.`;
}

function breaksText({ api, apiCompared, apiUnread }: Insights): string {
  const { breaking, mayBreak } = apiCountsOf(api);
  if (!apiCompared && breaking + mayBreak === 0) return 'The API was not compared';
  const certain =
    breaking > 0 ? plural(breaking, 'breaking change') : mayBreak > 0 ? 'No certain break' : 'No breaking change found';
  const doubts = mayBreak > 0 ? `, ${breaking > 0 ? 'and' : 'but'} ${plural(mayBreak, 'change')} that may break` : '';
  return `${certain}${doubts}${apiUnread.length > 0 ? ' (part of the API was not read)' : ''}`;
}

function findingsText(findings: Finding[]): string {
  if (findings.length === 0) return 'no findings';
  const level = LEVELS.find((each) => findings.some((finding) => finding.level === each))!;
  const count = findings.filter((finding) => finding.level === level).length;
  return count === findings.length
    ? plural(count, `${level} finding`)
    : `${plural(findings.length, 'finding')}, ${formatCount(count)} ${level}`;
}

/** The kind of release and the running code that changed; then what breaks and what was found; then the project's uses. */
export async function openingOf(
  comparison: Comparison,
  pairs: Pair[] = comparison.pairs,
  project?: ProjectImpact | null,
  otherFindings: Finding[] = [],
): Promise<string[]> {
  if (comparison.pairs.length === 0) return ['The two sides are identical.'];
  const [files, insights] = await Promise.all([readFilesOf(comparison, pairs), insightsOf(comparison)]);
  const { newlyLoaded } = await analyse(comparison)('roles');
  const kind = releaseKind(comparison);
  const licence = insights.findings.find(({ rule, level }) => rule === 'licence-changed' && level === 'medium');
  const pins = pinsSentence(await pinsOf(comparison));
  return [
    `${kind ? `${kind}. ` : ''}${runningSentence(files, insights, newlyLoaded.length > 0)}${newlyLoadedSentence(newlyLoaded)}${pins && ` ${pins}`}`,
    `${breaksText(insights)}; ${findingsText([...otherFindings, ...insights.findings])}.${licence ? ` ${licence.message}` : ''}`,
    ...(project ? [impactSentence(project)] : []),
  ];
}
