// The queue of `tare upgrades`: listed, then fetched and compared.
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { TareError, naming } from '../model/errors';
import { type QueueTitle, isWaiting, projectTitle } from '../model/upgrades';
import { type BaseConfiguration, spellingsOf } from '../registry/sources';
import { readNetworkSettings } from '../store/settings-file';
import { withBaseConfiguration } from '../upgrades/base-configuration';
import { planPair } from '../upgrades/lockfile-pair';
import type { UpgradePlan } from '../upgrades/plan';
import { planProject } from '../upgrades/project';
import { runQueue } from '../upgrades/run';
import { startThreads } from '../upgrades/threads';
import { addUnusedFindings } from '../upgrades/unused';
import { localArtifact } from './local-side';
import { showProgress } from './terminal';

export interface QueueOptions {
  base?: string;
  project?: string;
  offline?: true;
  allowSource?: string[];
}

export type TitledPlan = UpgradePlan & { title: QueueTitle };

export async function planOf([before, after]: (string | undefined)[], options: QueueOptions): Promise<TitledPlan> {
  const { base, project } = options;
  const folder = resolve(project ?? '.');
  if (!(await naming(folder, () => statSync(folder))).isDirectory())
    throw new TareError(`${folder}: it is not a folder`);
  // The old side is what the user installs from today, so its own indexes count as configured.
  const trust = { allowed: options.allowSource ?? [], trustsOld: true };
  if (base !== undefined && before === undefined) {
    const plan = await naming(folder, () => planProject(folder, base, trust));
    return { ...plan, title: projectTitle(basename(folder), plan.project) };
  }
  if (base !== undefined || before === undefined || after === undefined)
    throw new TareError('expected either OLD_LOCKFILE and NEW_LOCKFILE, or --base REF; see tare upgrades --help');
  const plan = await planPair({ old: localArtifact(before), new: localArtifact(after) }, true, trust);
  if (project !== undefined) addUnusedFindings(plan, folder);
  return { ...plan, title: { name: null, old: before, new: after } };
}

/** Replaces each of the plan's rows with the one that is done. */
export async function compareRows({ rows, indexes, project }: UpgradePlan, options: QueueOptions): Promise<void> {
  const offline = readNetworkSettings().offline || options.offline;
  const agreed = options.allowSource ?? [];
  const allowed = [...indexes.old, ...spellingsOf(agreed, indexes.new), ...agreed];
  const total = rows.filter(({ upgrade }) => isWaiting(upgrade)).length;
  const folder = project?.folder ?? options.project;
  const searched = folder === undefined ? undefined : { folder: resolve(folder), ownsLockfiles: Boolean(project) };
  const stop = new AbortController();
  let done = 0;
  const run = (base?: BaseConfiguration) =>
    runQueue(
      rows,
      startThreads(stop.signal),
      { offline, allowed, base, searched },
      {
        onRow(row, id) {
          rows[id] = row;
          showProgress({ label: 'Comparing packages', unit: 'files', done: ++done, total });
        },
        onEnd: () => stop.abort(),
      },
    );
  await (project ? withBaseConfiguration(project, true, run) : run());
}
