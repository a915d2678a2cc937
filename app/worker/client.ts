import { Worker } from 'node:worker_threads';
import type { ComparisonEvent } from '../model/comparison-events';
import { causeOf } from '../model/errors';
import type { ArgumentOf, ResultOf } from '../model/ipc/call';
import type { Queries } from '../model/ipc/contract';
import { type Outcome, valueOf } from '../model/ipc/outcome';
import { builtPath } from '../runtime/paths';
import { openGate } from '../runtime/thread-gate';
import type { Kept } from '../store/kept-sides';
import type { FromWorker, Job, ToWorker } from './messages';

/** A thread that runs one comparison and then answers queries about it. Stopping it frees all that it holds. */
export class ComparisonWorker {
  private readonly gate = openGate();
  private readonly thread = new Worker(builtPath('node', 'worker.cjs'), { workerData: this.gate.workerData });
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();
  private tickets = 0;
  private onEvent: (event: ComparisonEvent) => void = () => {};
  /** Why it answers no more. */
  private ended: string | null = null;
  private onKept: (outcome: Outcome<Kept>) => void = () => {};
  /** For a job with `keep`. It settles at the latest when the thread stops. */
  readonly kept = new Promise<Outcome<Kept>>((resolve) => (this.onKept = resolve));

  constructor() {
    this.thread.on('message', this.receive.bind(this));
    this.thread.on('error', (error) => this.fail(`The comparison stopped unexpectedly: ${causeOf(error)}`));
    this.thread.on('exit', () => this.fail('The comparison stopped unexpectedly: its worker ended'));
  }

  get isAlive(): boolean {
    return this.ended === null;
  }

  start(job: Job, onEvent: (event: ComparisonEvent) => void): void {
    this.onEvent = onEvent;
    if (this.ended === null) this.thread.postMessage({ job } satisfies ToWorker);
    else onEvent({ type: 'failed', message: this.ended });
  }

  /** The job stops after its files, until this is called. */
  goOn(): void {
    this.thread.postMessage('treeShown' satisfies ToWorker);
  }

  giveProject(project: string | null): void {
    this.thread.postMessage({ project } satisfies ToWorker);
  }

  async ask<Name extends keyof Queries>(
    query: Name,
    argument: ArgumentOf<Queries[Name]>,
  ): Promise<ResultOf<Queries[Name]>> {
    const outcome = await new Promise<Outcome>((resolve) => {
      if (this.ended !== null) return resolve({ error: this.ended });
      this.waiting.set(++this.tickets, resolve);
      this.thread.postMessage({ ticket: this.tickets, query, argument } satisfies ToWorker);
    });
    return valueOf(outcome) as ResultOf<Queries[Name]>;
  }

  stop(reason = 'The comparison was closed.'): void {
    this.ended ??= reason;
    for (const resolve of this.waiting.values()) resolve({ error: this.ended });
    this.waiting.clear();
    this.onKept({ error: this.ended });
    this.gate.close();
    void this.thread.terminate();
  }

  private receive(message: FromWorker): void {
    if (this.ended !== null) return;
    if ('ticket' in message) {
      this.waiting.get(message.ticket)?.(message.outcome);
      this.waiting.delete(message.ticket);
    } else if ('kept' in message) this.onKept(message.kept);
    else if (message.event.type === 'failed') this.fail(message.event.message);
    else this.onEvent(message.event);
  }

  private fail(message: string): void {
    if (this.ended !== null) return;
    this.stop(message);
    this.onEvent({ type: 'failed', message });
  }
}
