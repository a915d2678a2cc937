import { type Level, isAtLeast } from '../model/insights';
import type { Sides } from '../model/report';
import { type Upgrade, inReviewOrder, isWaiting } from '../model/upgrades';
import { toJson } from '../report/json';
import { planPair } from '../upgrades/lockfile-pair';
import { queueMarkdown, queueText } from '../upgrades/report';
import { runQueue } from '../upgrades/run';
import { startThreads } from '../upgrades/threads';
import { localArtifact } from './local-side';
import { printNotice, printResult, showProgress } from './terminal';

export interface UpgradesOptions {
  json?: true;
  markdown?: true;
  offline?: true;
  failOn?: Level;
}

async function upgradesOf(paths: Sides<string>, offline: boolean | undefined): Promise<Upgrade[]> {
  const { rows } = await planPair({ old: localArtifact(paths.old), new: localArtifact(paths.new) }, true);
  const upgrades = rows.map(({ upgrade }) => upgrade);
  const total = upgrades.filter(isWaiting).length;
  const stop = new AbortController();
  let done = 0;
  await runQueue(
    rows,
    startThreads(stop.signal),
    { offline },
    {
      onRow({ upgrade }, id) {
        upgrades[id] = upgrade;
        showProgress({ label: 'Comparing packages', unit: 'files', done: ++done, total });
      },
      onEnd: () => stop.abort(),
    },
  );
  return inReviewOrder(upgrades);
}

export async function printUpgrades(paths: Sides<string>, options: UpgradesOptions): Promise<void> {
  const upgrades = await upgradesOf(paths, options.offline);
  const { failOn } = options;
  const failed = upgrades.filter(({ error }) => error !== null);
  if (failOn && upgrades.some(({ findings }) => findings.some(({ level }) => isAtLeast(level, failOn))))
    process.exitCode = 1;
  if (failed.length > 0) process.exitCode = 2;
  const write = options.markdown ? queueMarkdown : queueText;
  await printResult(options.json ? toJson({ schema: 1, upgrades }) : write({ name: null, ...paths }, upgrades));
  for (const { name, error } of failed) printNotice(error!.startsWith(name) ? error! : `${name}: ${error}`);
}
