import { Readable } from 'node:stream';
import { clipboard } from 'electron';
import { TareError } from '../../app/model/errors';
import type { Answers } from '../../app/model/ipc/call';
import type { queueCalls } from '../../app/model/ipc/queue';
import { saveExport } from '../export';
import { closeQueue, isQueueStale, openQueue, queueWith, retryQueue } from '../open-queue';

async function markdownOf(id: number): Promise<string> {
  const { queueMarkdown } = await import('../../app/upgrades/report-markdown');
  const queue = queueWith(id);
  const { team } = await queue.verdicts.current();
  return queueMarkdown({ ...queue, rows: queue.verdicts.rows(), expectsReviews: team?.exists ?? false });
}

export const queueHandlers: Answers<typeof queueCalls> = {
  openQueue: ({ queue, source }) => openQueue(queue, source),
  closeQueue,
  retryQueue: ({ queue }) => retryQueue(queue),
  async allowSources({ queue, row }) {
    const { upgrade, unknownSources = [] } = queueWith(queue).rows[row] ?? {};
    if (!upgrade) throw new TareError('That upgrade is not in the queue.');
    (await import('../../app/registry/in-use')).allowSources(upgrade.ecosystem, unknownSources);
    retryQueue(queue);
  },
  isQueueStale: ({ queue }) => isQueueStale(queue),
  queueReviews: ({ queue }) => queueWith(queue).verdicts.current(),
  judgeUpgrades: ({ queue, rows, ...decision }) => queueWith(queue).verdicts.decide(rows, decision),
  undoJudgement: ({ queue }) => queueWith(queue).verdicts.undo(),
  shareReviews: ({ queue, copy }) => queueWith(queue).verdicts.share(copy),
  stopSharing: ({ queue }) => queueWith(queue).verdicts.stopSharing(),
  async exportQueue({ queue }) {
    const subject = [queueWith(queue).title.name, 'upgrades'].filter(Boolean).join('-');
    return saveExport(subject, 'markdown', Readable.from([Buffer.from(await markdownOf(queue))]));
  },
  copyQueue: async ({ queue }) => clipboard.writeText(await markdownOf(queue)),
};
