import { type Command, Option } from 'commander';
import { type Comparison, withComparison } from '../engine/comparison';
import type { Role } from '../model/roles';
import { withAdvice } from '../model/insights';
import { plural, visible } from '../model/wording';
import { FORMATS } from '../report/formats';
import { projectLines } from '../report/project-text';
import { remarksOf } from '../report/remarks';
import { uncommittedLines } from '../report/source-text';
import { uncheckedText } from '../report/unchecked';
import { failOnOption, tripsGate } from './gates';
import { pairsWithRole, roleOption } from './role-option';
import { withSides } from './sides';
import { type RepositoryOptions, refOption } from './source-command';
import { printNotice, printResult, showProgress } from './terminal';

interface DiffOptions extends Record<string, unknown>, RepositoryOptions {
  binary?: true;
  exitCode?: true;
  role?: Role[];
  failOn?: string[];
  project?: string;
}

async function hasFinding(comparison: Comparison, gates: string[], formatId: string): Promise<boolean> {
  const { findings, degraded } = await (await import('../analysis/insights')).allFindingsOf(comparison);
  const unchecked = degraded.map(uncheckedText);
  if (formatId === 'stat' && unchecked.length > 0) await printResult(`\n${unchecked.map(visible).join('\n')}\n`);
  // The other formats have a place of their own for these.
  if (formatId === 'patch') unchecked.forEach(printNotice);
  const failing = findings.filter((finding) => tripsGate(finding, gates));
  for (const finding of failing) {
    const { level, path, places = [] } = finding;
    const others = places.length > 1 ? ` (and ${plural(places.length - 1, 'more place')})` : '';
    printNotice(`${level}: ${path === null ? '' : `${path}${others}: `}${withAdvice(finding)}`);
  }
  return failing.length > 0;
}

async function runDiff(before: string, after: string, filters: string[], options: DiffOptions): Promise<void> {
  const formatId = FORMATS.find(({ id }) => options[id])?.id ?? (options.binary ? 'patch' : 'stat');
  const format = FORMATS.find(({ id }) => id === formatId)!;
  const analysed = format.id !== 'patch' && format.id !== 'stat';
  const forProject = () => import('./diff-project');
  const folder = options.project === undefined ? null : (await forProject()).checkedFolder(options.project);
  const print = async (comparison: Comparison, verified: Promise<void>) => {
    const atPaths =
      filters.length > 0 ? (await import('./path-filter')).filterPairs(comparison.pairs, filters) : comparison.pairs;
    const pairs = options.role ? await pairsWithRole(comparison, atPaths, options.role) : atPaths;
    if (options.exitCode && pairs.length > 0) process.exitCode = 1;
    // The other formats start with the analysis, which is too long to spend on a corrupt archive.
    const hasSource = (options.repo ?? options.ref) !== undefined;
    if (folder !== null || hasSource || analysed) await verified;
    const project = folder === null ? null : await (await forProject()).impactOnFolder(folder, comparison);
    const source = hasSource && (await (await import('./print-source')).sourceOfComparison(comparison, pairs, options));
    for await (const chunk of format.write({
      comparison,
      pairs,
      project,
      ...(source && { source }),
      binary: options.binary ?? false,
    })) {
      await verified;
      if (!(await printResult(chunk))) break;
    }
    if (options.failOn && (await hasFinding(comparison, options.failOn, format.id))) process.exitCode = 1;
    if (options.failOn?.includes('breaking') && (await (await forProject()).hasBreak(comparison, project)))
      process.exitCode = 1;
    // A patch has no place for them.
    if (format.id === 'patch')
      [
        ...remarksOf(comparison, pairs),
        ...(project ? projectLines(project) : []),
        ...(source ? uncommittedLines(source) : []),
      ].forEach(printNotice);
  };
  await withSides({ old: before, new: after }, options, (artifacts) =>
    withComparison(artifacts, print, showProgress, { analysed }),
  );
}

export function addDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('compare two versions and print the result')
    .usage('OLD NEW [options] [-- PATH…]')
    .argument('<OLD>', 'an archive, a folder, a spec such as npm:NAME@VERSION, or a package URL')
    .argument('<NEW>', 'the same, or just @VERSION')
    .argument('[PATH...]', 'show only these files, folders or globs; :!PATH leaves one out');
  for (const { id, description } of FORMATS) {
    const others = FORMATS.map((format) => format.id).filter((other) => other !== id);
    command.addOption(new Option(`--${id}`, description).conflicts(others));
  }
  command
    .option('--binary', 'put binary files in the patch')
    .option('--offline', 'use the cache alone')
    .option('--file <text>', 'which file of a release: a part of its name, or sdist or wheel')
    .option('--old-file <text>', 'the same, for OLD alone')
    .option('--new-file <text>', 'the same, for NEW alone')
    .option('--exit-code', 'exit with 1 if the sides differ')
    .option('--project <folder>', 'say which uses of the package in this folder break, and what they can reach')
    .option('--repo <repository>', "a clone or an https address: name the running lines that NEW's commit lacks")
    .addOption(refOption())
    .addOption(roleOption())
    .addOption(failOnOption(['breaking']))
    .action(runDiff);
}
