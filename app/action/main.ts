// The program of the GitHub Action. One run of the queue gives the summary, the annotations, the comment and the gate.
import { appendFileSync } from 'node:fs';
import { posix } from 'node:path';
import { commitOf, prefixOf } from '../installs/git';
import { openEngine } from '../jobs/engine';
import { upgrades } from '../jobs/upgrades';
import { TareError, causeOf, naming } from '../model/errors';
import type { Ending, Gate } from '../model/jobs';
import { brokenUses, effectText } from '../model/project';
import { type Upgrade, versionsText } from '../model/upgrades';
import { plural } from '../model/wording';
import { type Text, inARow } from '../output/document';
import { inline } from '../output/markdown-text';
import type { LinkTo } from '../output/sections/project';
import { tidyUpAtExit } from '../platform/system/temporary';
import { keepComment } from './comment';
import { annotate, isOn, pullRequest, takeToken, upgradesOptions, variable } from './workflow';

const FAILED = 2;

const repositoryAddress = () => `${variable('GITHUB_SERVER_URL')}/${variable('GITHUB_REPOSITORY')}`;

/** `plain` shows the lines of a file that GitHub would otherwise draw, such as MDX. */
const linksInto =
  (commit: string, prefix: string): LinkTo =>
  ({ path, line }) => {
    const parts = posix.join(prefix, path).toWellFormed().split('/').map(encodeURIComponent);
    return `${repositoryAddress()}/blob/${commit}/${parts.join('/')}?plain=1#L${line}`;
  };

function annotateBrokenLines(rows: readonly Upgrade[], prefix: string, gates: Gate[]): void {
  for (const row of rows)
    for (const use of row.project ? brokenUses(row.project) : [])
      annotate(
        gates.includes('breaking') ? 'error' : 'warning',
        `${effectText(use)}${use.errorCode ? ` (${use.errorCode})` : ''}`,
        { title: `Breaks with ${row.name} ${versionsText(row)}`, file: posix.join(prefix, use.path), line: use.line },
      );
}

function gateText({ failures, errors }: Ending, gates: Gate[]): Text {
  const gate = ['The gate (', ...inARow(gates.map((code) => ({ code }))), ') '];
  if (errors.length > 0) return [{ strong: 'The check fails' }, ': Tare could not read or compare everything.'];
  if (failures.length > 0) return [...gate, { strong: 'fails' }, `, for ${plural(failures.length, 'reason')}.`];
  return gates.length > 0 ? [...gate, 'passes.'] : 'No gate is set.';
}

/** The report in Markdown, and how the job ended. */
async function check(options: ReturnType<typeof upgradesOptions>): Promise<Ending & { text: string }> {
  const engine = openEngine({ cwd: variable('GITHUB_WORKSPACE'), onNotice: (notice) => annotate('notice', notice) });
  let report = '';
  const ending = await engine.run(async (job) => {
    const folder = job.pathOf(options.project);
    const prefix = await naming(options.project, () => prefixOf(folder));
    return upgrades(options, { format: 'markdown', write: (chunk) => void (report += String(chunk)) }, job, {
      linkTo: linksInto(commitOf(folder, 'HEAD')!, prefix),
      onRows: (rows) => annotateBrokenLines(rows, prefix, options.failOn),
    });
  });
  return { ...ending, text: `${report}\n${inline(gateText(ending, options.failOn))}` };
}

async function main(): Promise<number> {
  const token = takeToken();
  const options = upgradesOptions();
  const pull = isOn('comment') ? pullRequest() : undefined;
  // A run that fails must not leave the last run's answer standing.
  const { differs, failures, errors, ...report } = await check(options).catch((error: unknown) => ({
    differs: false,
    failures: [],
    errors: [causeOf(error)],
    text: inline([{ strong: 'Tare could not check the upgrades' }, `: ${causeOf(error)}`]),
  }));
  for (const reason of [...errors, ...failures]) annotate('error', reason);

  const text = `${report.text} [See the run](${repositoryAddress()}/actions/runs/${variable('GITHUB_RUN_ID')}).\n`;
  appendFileSync(variable('GITHUB_STEP_SUMMARY'), text);
  if (pull?.isFromFork)
    annotate('notice', "A fork's pull request gets no comment. The report is in the run's summary.");
  else if (pull && token) {
    const project = posix.join(options.project, './');
    await keepComment({ token, pull: pull.number, project, text, isNews: differs || errors.length > 0 }).catch(
      (error: unknown) => annotate('warning', `The comment could not be written: ${causeOf(error)}`),
    );
  }
  return errors.length > 0 ? FAILED : Number(failures.length > 0);
}

function fail(error: unknown): void {
  annotate('error', causeOf(error));
  process.exit(FAILED);
}

// Node ends with 0 when nothing is left to wait for, even if a promise was never kept.
const stalled = () => fail(new TareError('Tare stopped before it had a result.'));
process.once('beforeExit', stalled).on('uncaughtException', fail);
tidyUpAtExit();
main().then((code) => {
  process.off('beforeExit', stalled).exitCode = code;
}, fail);
