import { causeOf } from '../app/model/errors';
import type { Offer } from '../app/model/ipc/window';
import { engine, jobs } from './jobs';
import { send } from './window';

/** Collects what arrives before the page listens; null from then on. */
let waiting: Promise<Offer>[] | null = [];

/** The arguments that name sides: no switches, and not the app's own folder, which a bare Electron gets first. */
export function sideArguments(): string[] {
  return process.argv.filter((arg) => !arg.startsWith('-')).slice(process.defaultApp ? 2 : 1);
}

async function offerOf(names: string[], cwd: string, ordered: boolean): Promise<Offer> {
  try {
    const link = names.find((name) => /^tare:/i.test(name));
    if (link === undefined) return { sources: await jobs.chosen.named(names, cwd), ordered };
    const { readLink } = await import('../app/registry/links');
    return { sources: Object.values(await readLink(link)), ordered, fromLink: true };
  } catch (error) {
    return { sources: [], ordered, problem: causeOf(error) };
  }
}

/** Takes paths, specs or one link. */
export function offerSides(names: string[], cwd: string, ordered: boolean): void {
  const offer = engine.run(() => offerOf(names, cwd, ordered));
  if (waiting) waiting.push(offer);
  else void offer.then((ready) => send('offer', ready));
}

export async function takeWaitingOffer(): Promise<Offer> {
  const pending = waiting ?? [];
  waiting = null;
  const join = (all: Offer, next: Offer) => ({ ...all, ...next, sources: [...all.sources, ...next.sources] });
  return (await Promise.all(pending)).reduce(join, { sources: [], ordered: true });
}
