// What the Action gets from GitHub's runner, and how it writes to the run's log.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { TareError } from '../model/errors';
import { LEVELS } from '../model/insights';
import type { Gate, UpgradesOptions } from '../model/jobs';
import { clipped } from '../model/shortened';
import { visible } from '../model/wording';

const GATES: readonly Gate[] = [...LEVELS, 'breaking', 'vulnerable', 'unreviewed'];
const MAX_MESSAGE_LENGTH = 1000;

export function variable(name: string): string {
  const value = process.env[name];
  if (!value) throw new TareError(`${name} is not set. This program runs as a step of GitHub Actions.`);
  return value;
}

const input = (name: string) => process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() || undefined;

export function isOn(name: string): boolean {
  const value = input(name) ?? 'false';
  if (!/^(?:true|false)$/i.test(value)) throw new TareError(`${name}: expected true or false, but got ${value}`);
  return value.toLowerCase() === 'true';
}

function gateNamed(name: string): Gate {
  const gate = GATES.find((each) => each === name);
  if (!gate) throw new TareError(`fail-on: there is no gate ${name}. The gates are ${GATES.join(', ')}.`);
  return gate;
}

export function upgradesOptions() {
  const [base, reviews, advisoriesFrom] = ['base', 'reviews', 'advisories-from'].map(input);
  if (!base) throw new TareError('base: it is empty. Name the branch to compare with, such as origin/main.');
  return {
    base,
    project: input('project') ?? '.',
    failOn: (input('fail-on')?.match(/[^\s,]+/g) ?? []).map(gateNamed),
    allowSource: input('allow-source')?.split(/\s+/) ?? [],
    ...(isOn('advisories') && { advisories: true }),
    ...(advisoriesFrom && { advisoriesFrom }),
    ...(reviews && { reviews }),
  } satisfies UpgradesOptions;
}

/** Takes it out of the environment, which registry settings can quote and the checkers inherit. */
export function takeToken(): string | undefined {
  const token = input('token');
  delete process.env.INPUT_TOKEN;
  return token;
}

const EVENT = z.object({
  pull_request: z
    .object({ number: z.int(), head: z.object({ repo: z.object({ full_name: z.string() }).nullable() }) })
    .optional(),
});

/** The pull request that started the run, if one did. */
export function pullRequest(): { number: number; isFromFork: boolean } | undefined {
  const { pull_request: pull } = EVENT.parse(JSON.parse(readFileSync(variable('GITHUB_EVENT_PATH'), 'utf8')));
  return pull && { number: pull.number, isFromFork: pull.head.repo?.full_name !== variable('GITHUB_REPOSITORY') };
}

/**
 * The only way to the log. The runner obeys `##[…]` anywhere in a plain line, so a package's text may stand only
 * inside a command of Tare's own.
 */
export function annotate(
  level: 'error' | 'warning' | 'notice',
  message: string,
  properties: { title?: string; file?: string; line?: number } = {},
): void {
  const given = Object.entries({ title: 'Tare', ...properties }).map(
    ([name, value]) => `${name}=${visible(String(value)).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  const text = visible(clipped(message, MAX_MESSAGE_LENGTH)).replaceAll('%', '%25');
  process.stdout.write(`::${level} ${given.join(',')}::${text}\n`);
}
