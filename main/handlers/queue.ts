import { Readable } from 'node:stream';
import { clipboard } from 'electron';
import { TareError } from '../../app/model/errors';
import type { Answers } from '../../app/model/ipc/call';
import type { queueCalls } from '../../app/model/ipc/queue';
import { judge } from '../../app/upgrades/verdicts';
import { saveExport } from '../export';
import { closeQueue, openQueue, queueWith, retryQueue, shownRow } from '../open-queue';

function rowsOf(id: number) {
  const queue = queueWith(id);
  return queue.rows.map((_, row) => shownRow(queue, row));
}

async function markdownOf(id: number): Promise<string> {
  const { queueMarkdown } = await import('../../app/upgrades/report');
  const { title, problems } = queueWith(id);
  return queueMarkdown(title, rowsOf(id), problems);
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
  queueVerdicts: ({ queue }) => rowsOf(queue).map(({ verdict }) => verdict),
  judgeUpgrade({ queue: id, row, decision }) {
    const queue = queueWith(id);
    if (!queue.rows[row]) throw new TareError('That upgrade is not in the queue.');
    judge(queue.rows[row], decision);
    return shownRow(queue, row).verdict;
  },
  async exportQueue({ queue }) {
    const subject = [queueWith(queue).title.name, 'upgrades'].filter(Boolean).join('-');
    return saveExport(subject, 'markdown', Readable.from([Buffer.from(await markdownOf(queue))]));
  },
  copyQueue: async ({ queue }) => clipboard.writeText(await markdownOf(queue)),
};
