// The addresses in what the history and the review file keep. Each function leaves its own result as it is.
import type { Request } from '../../model/releases';
import type { Sides } from '../../model/report';
import { withShownAddresses } from '../../model/shown-address';
import { storedAddress } from '../network/address';
import type { KeptSide } from './kept-sides';
import type { Pin, PlannedUpgrade } from './planned-upgrade';

/** A requirement that has no name goes by its address. The name of a Go module only looks like one. */
export const storedName = (name: string) => (name.includes('://') ? storedAddress(name) : name);

/** The source of a pin: a kind and an address, or `git HOST OWNER/NAME COMMIT`. */
export function storedSource(source: string): string {
  const [, host, path, commit] = /^git ([\w.-]+) (\S+) ([\da-f]{40})$/.exec(source) ?? [];
  if (commit) {
    const repository = storedAddress(`${host}/${path}`);
    return repository === `${host}/${path}` ? source : `git ${repository} ${commit}`;
  }
  const [, kind, address, rest] = /^(git|path) (.*?)((?: #?[\da-f]{40,64})?)$/s.exec(source) ?? [];
  return kind ? `${kind} ${storedAddress(address!)}${rest}` : source;
}

export function storedPin(pin: Pin): Pin {
  return { ...pin, version: storedAddress(pin.version), source: storedSource(pin.source) };
}

export function storedSide(side: KeptSide): KeptSide {
  return side.origin?.registry
    ? { ...side, origin: { ...side.origin, registry: storedAddress(side.origin.registry) } }
    : side;
}

function storedRequest({ sources, ...request }: Request): Request {
  if (!sources) return request;
  const { locked, extra } = sources;
  return {
    ...request,
    sources: { ...sources, locked: locked && storedAddress(locked), extra: extra?.map(storedAddress) ?? [] },
  };
}

const onBoth = <Value>(sides: Sides<Value>, change: (value: NonNullable<Value>) => Value): Sides<Value> => ({
  old: sides.old && change(sides.old),
  new: sides.new && change(sides.new),
});

export function storedRow(row: PlannedUpgrade): PlannedUpgrade {
  const { upgrade, requests, unfetched, sides, pins, unknownSources } = row;
  return {
    ...row,
    upgrade: {
      ...upgrade,
      ...onBoth(upgrade, storedAddress),
      name: storedName(upgrade.name),
      error: upgrade.error && withShownAddresses(upgrade.error),
      notCompared: upgrade.notCompared && withShownAddresses(upgrade.notCompared),
      notes: upgrade.notes.map(withShownAddresses),
      findings: upgrade.findings.map((each) =>
        each.rule === 'source-changed' ? { ...each, message: withShownAddresses(each.message) } : each,
      ),
    },
    requests: requests && onBoth(requests, storedRequest),
    ...(unfetched && { unfetched: onBoth(unfetched, storedRequest) }),
    sides: sides && onBoth(sides, storedSide),
    ...(pins && { pins: onBoth(pins, storedPin) }),
    ...(unknownSources && { unknownSources: unknownSources.map(storedAddress) }),
  };
}
