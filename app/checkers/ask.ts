// The way from a job to the checkers' thread.
import { basename } from 'node:path';
import { type UpgradeAnswer, refusalOf } from '../model/checker-answer';
import { causeOf } from '../model/errors';
import type { OnProgress, Progress } from '../model/progress';
import { startThread } from '../platform/threads/thread';
import { CHECKERS } from '.';
import type { CheckerJobs } from './checker.thread';
import type { Question } from './question';

const HEAP = { young: 32, old: 3072, stack: 8 };
/** How long a cancelled run may take to end its tool and remove its files. */
const TIDYING_MS = 2000;

/** By the ids of the moves. It rejects only when it is cancelled: a fault is each move's failed check. */
export async function askCheckers(
  asked: Question,
  signal: AbortSignal | undefined,
  onProgress?: OnProgress,
): Promise<Map<number, UpgradeAnswer>> {
  const question = { ...asked, moves: asked.moves.filter(({ ecosystem }) => Object.hasOwn(CHECKERS, ecosystem)) };
  if (question.moves.length === 0) return new Map();
  signal?.throwIfAborted();
  const thread = startThread<CheckerJobs, Progress>('checker', HEAP);
  thread.onEvent = onProgress;
  const cancel = () => {
    thread.run('cancel').catch(() => {});
    setTimeout(() => thread.stop(), TIDYING_MS).unref();
  };
  signal?.addEventListener('abort', cancel);
  try {
    return await thread.run('ask', question);
  } catch (error) {
    signal?.throwIfAborted();
    const empty = { project: basename(question.folder), uses: [], covered: [], notes: [] };
    const failed = (direct: boolean | null) => ({
      ...empty,
      checker: refusalOf(null, 'failed', causeOf(error), direct),
    });
    return new Map(question.moves.map(({ id, direct }) => [id, failed(direct)]));
  } finally {
    signal?.removeEventListener('abort', cancel);
    thread.stop();
  }
}
