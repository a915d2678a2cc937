// Compares two sides, writes the result in one format, and holds it to the gates.
import type { Pair } from '../core/diff/pair';
import { type Comparison, stepOf, withComparison } from '../core/comparison';
import { uncheckedText } from '../model/checks';
import type { DiffFormat, DiffOptions, Ending, Output } from '../model/jobs';
import type { ProjectImpact } from '../model/project';
import type { Sides } from '../model/report';
import type { Role, RoleTally } from '../model/roles';
import { visible } from '../model/wording';
import { FORMATS, type ReportRequest } from '../output/formats';
import { remarksBeside } from '../output/stat';
import type { Job } from './engine';
import { advisorySourceFor, networkOf, withSides } from './sides';

async function pairsWanted(
  comparison: Comparison,
  { paths = [], role }: DiffOptions,
  format: DiffFormat,
): Promise<Pair[]> {
  const pairs =
    paths.length > 0 ? (await import('./path-filter')).filterPairs(comparison.pairs, paths) : comparison.pairs;
  if (!role) return pairs;
  const files = await (await import('../checks/read-files')).readFilesOf(comparison, pairs);
  // Text shows a role's lines and not whole files, so it also needs the files that have such lines among others.
  const has = (roles: RoleTally, wanted: Role) => roles.role === wanted || (format === 'text' && wanted in roles.lines);
  return files.filter(({ roles }) => role.some((wanted) => has(roles, wanted))).map(({ pair }) => pair);
}

async function impactOf(folder: string, comparison: Comparison, job: Job): Promise<ProjectImpact> {
  const [{ checkedImpact }, { analysedOf }, { ProjectFolder }] = await Promise.all([
    import('./impact'),
    import('../checks/impact/analysed'),
    import('../checks/impact/folder'),
  ]);
  return checkedImpact(new ProjectFolder(folder), comparison, analysedOf(comparison), await networkOf(job));
}

/** A summary and a patch have no place of their own for the checks that a gate went without. */
async function failuresOf(request: ReportRequest, { failOn = [] }: DiffOptions, output: Output<DiffFormat>, job: Job) {
  if (failOn.length === 0) return [];
  const [{ resultOf }, { gateFailures }] = await Promise.all([import('../checks/result'), import('./gates')]);
  const result = await resultOf(request);
  const unchecked = result.degraded.filter(({ stage }) => stage !== 'diff' && stage !== 'pair').map(uncheckedText);
  if (output.format === 'stat' && unchecked.length > 0) await output.write(`\n${unchecked.map(visible).join('\n')}\n`);
  if (output.format === 'patch') unchecked.forEach(job.notice);
  const breaks = result.api.flatMap(({ breaking, symbol, change, detail }) =>
    breaking ? `${symbol}: ${detail ?? change}` : [],
  );
  const { comparison } = result;
  return gateFailures({ ...result, breaks, step: stepOf(comparison), new: comparison.new.identity.version }, failOn);
}

export async function diff(
  texts: Sides<string>,
  options: DiffOptions,
  output: Output<DiffFormat>,
  job: Job,
): Promise<Ending> {
  const analysed = output.format !== 'patch' && output.format !== 'stat';
  // The text of some lines has no place for release notes or pinned packages, which may need downloads.
  const isFull = analysed && !(output.format === 'text' && (options.role || options.paths?.length));
  const folder =
    options.project === undefined
      ? null
      : (await import('../checks/impact/folder')).checkedFolder(job.pathOf(options.project));
  const hasSource = (options.repo ?? options.ref) !== undefined;
  const advisories = await advisorySourceFor(options);

  async function write(comparison: Comparison, verified: Promise<void>): Promise<Ending> {
    const pairs = await pairsWanted(comparison, options, output.format);
    // An analysis is too long to spend on a corrupt archive.
    if (folder !== null || hasSource || analysed || advisories) await verified;
    const project = folder === null ? null : await impactOf(folder, comparison, job);
    const source = hasSource
      ? await (await import('./source')).sourceOfComparison(comparison, pairs, options, job)
      : undefined;
    const purpose =
      isFull || advisories
        ? await (
            await import('./purpose')
          ).purposeOf(comparison, { ...options, advisories, isFull }, () => networkOf(job))
        : {};
    const request = { comparison, pairs, project, source, ...purpose, binary: options.binary ?? false };
    for await (const chunk of FORMATS[output.format].write(request, output, options)) {
      await verified;
      if ((await output.write(chunk)) === false) break;
    }
    const failures = await failuresOf(request, options, output, job);
    if (output.format === 'patch') remarksBeside(request).flat().forEach(job.notice);
    return { differs: pairs.length > 0, failures, errors: [] };
  }

  return withSides(texts, options, job, (artifacts) => withComparison(artifacts, write, job.onProgress, { analysed }));
}
