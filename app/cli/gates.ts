import { InvalidArgumentError, Option } from 'commander';
import { type Finding, LEVELS, isAtLeast } from '../model/insights';

/** `--fail-on`, whose value is a list of levels and of the command's `others`. Given twice, it adds up. */
export function failOnOption(others: readonly string[] = []): Option {
  const choices = [...LEVELS, ...others];
  const more = others.length > 0 ? `, or on ${others.join(' or ')}` : '';
  const description = `exit with 1 on a finding at this level (${LEVELS.join(', ')}) or above${more}; a list with commas`;
  return new Option('--fail-on <gates>', description).argParser((list, earlier: string[] = []) => {
    const gates = list.split(',').map((gate) => gate.trim());
    if (!gates.every((gate) => choices.includes(gate)))
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    return [...earlier, ...gates];
  });
}

export function tripsGate({ level }: Finding, gates: readonly string[]): boolean {
  return LEVELS.some((threshold) => gates.includes(threshold) && isAtLeast(level, threshold));
}
