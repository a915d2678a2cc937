import { resolve } from 'node:path';
import { isLocal } from '../app/cli/local-side';
import { TareError, causeOf } from '../app/model/errors';
import type { Offer } from '../app/model/ipc/window';
import { publishedSource, sinceItsPredecessor } from '../app/model/published-source';
import type { Source } from '../app/model/source';
import { identify } from './identify';
import { admitPath } from './sources';
import { send } from './window';

/** Collects what arrives before the page listens; null from then on. */
let waiting: Promise<Offer>[] | null = [];

/** The arguments that name sides: no switches, and not the app's own folder, which a bare Electron gets first. */
export function sideArguments(): string[] {
  return process.argv.filter((arg) => !arg.startsWith('-')).slice(process.defaultApp ? 2 : 1);
}

async function sourcesOf(names: string[], cwd: string): Promise<Source[]> {
  const local = names.map((name) => (isLocal(name, cwd) ? admitPath(resolve(cwd, name)) : null));
  if (local.every((source) => source !== null)) return local;
  const { atVersion, isBareVersion, specOf } = await import('../app/registry/spec');
  const wantedAt = async (at: number) => {
    if (!isBareVersion(names[at]!) || names.length !== 2) return specOf(names[at]!);
    const other = local[1 - at];
    const named = other ? await identify(other) : await specOf(names[1 - at]!);
    if (!named) throw new TareError(`${other!.label} names no package, so ${names[at]} is not enough.`);
    return atVersion(named, names[at]!);
  };
  if (names.length === 1) return Object.values(sinceItsPredecessor(await wantedAt(0)));
  return Promise.all(local.map(async (source, at) => source ?? publishedSource(await wantedAt(at))));
}

async function offerOf(names: string[], cwd: string, ordered: boolean): Promise<Offer> {
  try {
    const link = names.find((name) => /^tare:/i.test(name));
    if (link === undefined) return { sources: await sourcesOf(names, cwd), ordered };
    const { readLink } = await import('../app/registry/links');
    return { sources: Object.values(await readLink(link)), ordered, fromLink: true };
  } catch (error) {
    return { sources: [], ordered, problem: causeOf(error) };
  }
}

/** Takes paths, specs or one link. */
export function offerSides(names: string[], cwd: string, ordered: boolean): void {
  const offer = offerOf(names, cwd, ordered);
  if (waiting) waiting.push(offer);
  else void offer.then((ready) => send('offer', ready));
}

export async function takeWaitingOffer(): Promise<Offer> {
  const pending = waiting ?? [];
  waiting = null;
  const join = (all: Offer, next: Offer) => ({ ...all, ...next, sources: [...all.sources, ...next.sources] });
  return (await Promise.all(pending)).reduce(join, { sources: [], ordered: true });
}
