// The jobs of a window: what it has open, and the answers to its page's requests.
import { TareError } from '../../model/errors';
import type { Answers } from '../../model/ipc/call';
import type { comparisonCalls } from '../../model/ipc/comparison';
import type { JobCalls } from '../../model/ipc/contract';
import type { projectCalls } from '../../model/ipc/project';
import type { Options } from '../../registry/catalogue';
import { folders } from '../../platform/system/folders';
import { readSettings, saveSettings } from '../../platform/store/settings-file';
import { startThread } from '../../platform/threads/thread';
import type { SourceOfComparison } from '../../model/repository';
import { ChosenSides } from './chosen';
import type { Host } from './host';
import { libraryAnswers } from './library';
import { type ComparisonThread, OpenComparison } from './open-comparison';
import { type OpenQueue, queueAnswers } from './open-queue';
import { purposeAnswers } from './purpose';
import { reviewAnswers } from './review';
import { tracingAnswers } from './tracing';

export class WindowJobs {
  readonly chosen = new ChosenSides();
  open: OpenComparison | null = null;
  queue: OpenQueue | null = null;
  /** Each ends the work that is going on: the look-up of a name, and the listing or the run of a queue. */
  lookingUp = new AbortController();
  queueWork = new AbortController();
  /** The clone that a package was last held against. */
  lastClone: string | undefined;
  /** What each repository check found, by the token of its commit's side. An export takes it from here. */
  readonly sourceChecks = new Map<string, SourceOfComparison>();
  private spare: ComparisonThread | undefined;
  /** Comparisons that are closed, but whose sides are still being copied into the cache. */
  private readonly closing = new Set<Promise<void>>();

  constructor(
    readonly host: Host,
    private readonly isOffline: boolean,
  ) {}

  /** How it reaches registries. */
  network(): Options {
    const offline = this.isOffline || readSettings(folders().settingsFile).offline;
    return { offline, systemProxy: this.host.systemProxy, recent: true };
  }

  /** Starts a thread ahead of need, so that a drop does not wait for one to load. */
  warmUp(): ComparisonThread {
    return this.spare?.isAlive ? this.spare : (this.spare = startThread('comparison'));
  }

  takeThread(): ComparisonThread {
    const thread = this.warmUp();
    this.spare = undefined;
    return thread;
  }

  comparison(id: number): OpenComparison {
    if (this.open?.id !== id) throw new TareError('The comparison was closed.');
    return this.open;
  }

  closeComparison(): void {
    if (!this.open) return;
    const { done } = this.open;
    this.open.close();
    this.open = null;
    this.closing.add(done);
    void done.finally(() => this.closing.delete(done));
  }

  closeQueue(): void {
    this.queueWork.abort();
    this.queue = null;
  }

  /** Resolves once dropped files that were on their way into the cache have arrived. */
  async closeAll(): Promise<void> {
    this.closeComparison();
    this.closeQueue();
    await Promise.all(this.closing);
  }

  answer = (name: keyof JobCalls, argument: unknown): unknown => ANSWERS[name](argument as never, this);
}

function rememberProject(key: string, folder: string | null): void {
  const { [key]: _, ...others } = readSettings(folders().settingsFile).projects;
  saveSettings(folders().settingsFile, { projects: folder === null ? others : { ...others, [key]: folder } });
}

const comparisonAnswers: Answers<typeof comparisonCalls & typeof projectCalls, WindowJobs> = {
  compare(request, window) {
    window.closeComparison();
    window.chosen.stopIdentifying();
    window.open = new OpenComparison(window, window.takeThread(), request);
  },
  treeShown: ({ comparison }, { open }) => void (open?.id === comparison && open.shown.resolve()),
  stopErrand: (_, { open }) => open?.stopErrand(),
  closeComparison: (_, window) => window.closeComparison(),

  async setProject({ comparison, from }, window) {
    const open = window.comparison(comparison);
    const key = await open.ask('packageKey', {});
    if (from === 'dialog') {
      const chosen = await window.host.askForFolder('Choose the folder of your project');
      if (chosen === undefined) return open.project;
      rememberProject(key, chosen);
    } else if (from === 'nowhere') rememberProject(key, null);
    const ofQueue = from === 'queue' ? window.queue?.folder : undefined;
    await open.giveProject(ofQueue ?? readSettings(folders().settingsFile).projects[key] ?? null);
    return open.project;
  },
};

const ANSWERS: Answers<JobCalls, WindowJobs> = {
  ...comparisonAnswers,
  ...libraryAnswers,
  ...reviewAnswers,
  ...queueAnswers,
  ...tracingAnswers,
  ...purposeAnswers,
};
