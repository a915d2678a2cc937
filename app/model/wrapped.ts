// The packages that a package pins to one version. Where such a pin moves, the real change is often in there.
import type { DependencyChange, Finding } from './insights';
import type { Sides } from './report';
import { formatCount, listedFew, plural } from './wording';

export interface MovedPin extends Sides<string> {
  name: string;
  /** How many builds for other platforms move with it. */
  otherBuilds: number;
}

/** What changed in a pinned package. It fails no gate. */
export interface Wrapped extends MovedPin {
  /** The sentences with which its own comparison begins. */
  summary: string[];
  /** Null with an error. */
  runningLines: number | null;
  breaking: number | null;
  /** The first of those, in words. */
  breaks: string[];
  findings: Finding[];
  error: string | null;
}

export const MAX_WRAPPED = 5;

/** How each ecosystem writes a range that allows one version alone. */
const EXACT: Partial<Record<string, RegExp>> = {
  npm: /^=?v?(\d+\.\d+\.\d+(?:[+-][\w.+-]+)?)$/,
  pypi: /^(?:\[[^\]]*\])?\(?===?(\d[\w.!+]*)\)?(?:;|$)/,
  cargo: /^=(\d+\.\d+\.\d+(?:[+-][\w.+-]+)?)(?:;|$)/,
};
const INSTALLED = new Set(['runtime', 'optional', 'build']);

/** Of a family of builds, Linux on x64 with glibc stands for all. */
const rankOfBuild = (name: string) =>
  Number(!/linux-(?:x64|64|x86[-_]64|amd64)/.test(name)) * 2 + Number(name.includes('musl'));

/** `familyOf` gives what the builds of one family share, and null for any other package. */
export function movedPins(
  ecosystem: string | null,
  changes: readonly DependencyChange[],
  familyOf: (name: string) => string | null,
): MovedPin[] {
  const pinIn = (range: string | null) => EXACT[ecosystem ?? '']?.exec(range?.replaceAll(' ', '') ?? '')?.[1];
  const pins = new Map<string, MovedPin>();
  const seen = new Set<string>();
  for (const { name, scope, ...ranges } of changes) {
    const [before, after] = [pinIn(ranges.old), pinIn(ranges.new)];
    if (!INSTALLED.has(scope) || !before || !after || before === after || seen.has(name)) continue;
    seen.add(name);
    const key = familyOf(name) ?? name;
    const other = pins.get(key);
    const pin = other && rankOfBuild(other.name) <= rankOfBuild(name) ? other : { name, old: before, new: after };
    pins.set(key, { ...pin, otherBuilds: other ? other.otherBuilds + 1 : 0 });
  }
  return [...pins.values()];
}

export const buildsText = ({ otherBuilds }: MovedPin) =>
  otherBuilds > 0 ? `with ${plural(otherBuilds, 'other platform build')}` : '';

/** For the opening. Empty where no pin moves. */
export function pinsSentence(pins: readonly MovedPin[]): string {
  const named = pins.map(
    (pin) => `${pin.name} ${pin.old} → ${pin.new}${pin.otherBuilds > 0 ? ` (${buildsText(pin)})` : ''}`,
  );
  return pins.length === 0 ? '' : `It moves its ${pins.length === 1 ? 'pin' : 'pins'} of ${listedFew(named)}.`;
}

/** "412 running lines, 2 breaking, 1 finding" */
export function wrappedText({ runningLines, breaking, findings, error }: Wrapped): string {
  if (runningLines === null) return `not compared: ${error}`;
  return [
    plural(runningLines, 'running line'),
    ...(breaking ? [`${formatCount(breaking)} breaking`] : []),
    ...(findings.length > 0 ? [plural(findings.length, 'finding')] : []),
  ].join(', ');
}
