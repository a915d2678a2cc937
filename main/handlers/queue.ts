import { Readable } from 'node:stream';
import { clipboard } from 'electron';
import { TareError } from '../../app/model/errors';
import type { Answers } from '../../app/model/ipc/call';
import type { queueCalls } from '../../app/model/ipc/queue';
import { saveExport } from '../export';
import { closeQueue, isQueueStale, openQueue, queueWith, retryQueue } from '../open-queue';
import { afterOtherWrites, judgeRows, shareReviews, shownRows, undoJudgement } from '../queue-reviews';

async function markdownOf(id: number): Promise<string> {
  const { queueMarkdown } = await import('../../app/upgrades/report-markdown');
  const queue = queueWith(id);
  const { team } = await afterOtherWrites(queue);
  return queueMarkdown({ ...queue, rows: shownRows(queue), expectsReviews: team?.exists ?? false });
}

function changing(id: number, change: (queue: ReturnType<typeof queueWith>) => Promise<void>) {
  const queue = queueWith(id);
  return afterOtherWrites(queue, () => change(queue));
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
  queueReviews: ({ queue }) => afterOtherWrites(queueWith(queue)),
  judgeUpgrades: ({ queue, rows, decision, note }) => changing(queue, (open) => judgeRows(open, rows, decision, note)),
  undoJudgement: ({ queue }) => changing(queue, undoJudgement),
  shareReviews: ({ queue, copy }) => changing(queue, (open) => shareReviews(open, copy)),
  async exportQueue({ queue }) {
    const subject = [queueWith(queue).title.name, 'upgrades'].filter(Boolean).join('-');
    return saveExport(subject, 'markdown', Readable.from([Buffer.from(await markdownOf(queue))]));
  },
  copyQueue: async ({ queue }) => clipboard.writeText(await markdownOf(queue)),
};
