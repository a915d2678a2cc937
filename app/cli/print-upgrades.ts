import type { Sides } from '../model/report';
import { inReviewOrder, isWaiting } from '../model/upgrades';
import { spellingsOf } from '../registry/sources';
import { readNetworkSettings } from '../store/settings-file';
import { toJson } from '../report/json';
import { planPair } from '../upgrades/lockfile-pair';
import { queueMarkdown, queueText } from '../upgrades/report';
import { runQueue } from '../upgrades/run';
import { startThreads } from '../upgrades/threads';
import { tripsGate } from './gates';
import { localArtifact } from './local-side';
import { printNotice, printResult, showProgress } from './terminal';

export interface UpgradesOptions {
  json?: true;
  markdown?: true;
  offline?: true;
  allowSource?: string[];
  failOn?: string[];
}

async function upgradesOf(paths: Sides<string>, options: UpgradesOptions) {
  const offline = readNetworkSettings().offline || options.offline;
  const agreed = options.allowSource ?? [];
  const files = { old: localArtifact(paths.old), new: localArtifact(paths.new) };
  // The old file is what the user installs from today, so its own indexes count as configured.
  const { rows, problems, indexes } = await planPair(files, true, {
    allowed: agreed,
    trustsOld: true,
  });
  const allowed = [...indexes.old, ...spellingsOf(agreed, indexes.new), ...agreed];
  let lacksSource = false;
  const upgrades = rows.map(({ upgrade }) => upgrade);
  const total = upgrades.filter(isWaiting).length;
  const stop = new AbortController();
  let done = 0;
  await runQueue(
    rows,
    startThreads(stop.signal),
    { offline, allowed },
    {
      onRow({ upgrade, unknownSources }, id) {
        lacksSource ||= unknownSources !== undefined;
        upgrades[id] = upgrade;
        showProgress({ label: 'Comparing packages', unit: 'files', done: ++done, total });
      },
      onEnd: () => stop.abort(),
    },
  );
  return { upgrades: inReviewOrder(upgrades), problems, lacksSource };
}

export async function printUpgrades(paths: Sides<string>, options: UpgradesOptions): Promise<void> {
  const { upgrades, problems, lacksSource } = await upgradesOf(paths, options);
  const { failOn } = options;
  const failed = upgrades.filter(({ error }) => error !== null);
  if (failOn && upgrades.some(({ findings }) => findings.some((finding) => tripsGate(finding, failOn))))
    process.exitCode = 1;
  if (failed.length > 0) process.exitCode = 2;
  const write = options.markdown ? queueMarkdown : queueText;
  await printResult(
    options.json
      ? toJson({ schema: 1, upgrades, notes: problems })
      : write({ name: null, ...paths }, upgrades, problems),
  );
  if (options.json) problems.forEach(printNotice);
  for (const { name, error } of failed) printNotice(error!.startsWith(name) ? error! : `${name}: ${error}`);
  if (lacksSource)
    printNotice('to ask such a source, configure it in the folder that Tare runs in, or pass --allow-source ADDRESS');
}
