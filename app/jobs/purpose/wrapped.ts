// Compares the packages whose exact pins move, one level deep.
import { causeOf } from '../../model/errors';
import { MIB } from '../../model/limits';
import { bySide } from '../../model/report';
import { MAX_WRAPPED, type MovedPin, type Wrapped } from '../../model/wrapped';
import { addressOf, storedAddress } from '../../platform/network/address';
import { packageOf } from '../../registry/catalogue';
import { releaseArtifacts, resolveSides } from '../../registry/resolve';
import type { About, Means } from './about';

/** Nobody asked for these by name, and some are libraries for a graphics card, of hundreds of megabytes. */
const MAX_PINNED_BYTES = 64 * MIB;

const NOT_COMPARED = { summary: [], runningLines: null, breaking: null, breaks: [], findings: [] };

/** Null unless both sides are published. Those past the fifth are named, and not fetched. */
export async function wrappedOf(
  { artifacts, pins }: Pick<About, 'artifacts' | 'pins'>,
  { network, run }: Means,
): Promise<Wrapped[] | null> {
  const { origin } = artifacts.new;
  if (!origin || !artifacts.old.origin) return null;
  if (pins.length === 0) return [];
  // The names in a package from a registry that only a lockfile gives must not go to the user's usual one.
  const own = await packageOf(origin.ecosystem, origin.name).catch(() => null);
  const isConfigured = own?.setup.indexes.some((index) => storedAddress(addressOf(index)) === origin.registry);

  async function compared(pin: MovedPin, at: number): Promise<Wrapped> {
    if (!isConfigured) return { ...pin, ...NOT_COMPARED, error: 'it may come from a registry that is not configured' };
    if (at >= MAX_WRAPPED) return { ...pin, ...NOT_COMPARED, error: `only the first ${MAX_WRAPPED} are fetched` };
    try {
      const requests = bySide(pin, (version) => ({ ecosystem: origin!.ecosystem, name: pin.name, version }));
      const sides = await resolveSides(requests, { ...network, onProgress: undefined, maxBytes: MAX_PINNED_BYTES });
      const figures = await run('figures', [sides]).finally(() => releaseArtifacts(Object.values(sides)));
      return { ...pin, ...figures, error: null };
    } catch (error) {
      return { ...pin, ...NOT_COMPARED, error: causeOf(network.signal?.aborted ? network.signal.reason : error) };
    }
  }
  return Promise.all(pins.map(compared));
}
