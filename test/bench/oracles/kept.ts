import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KEPT } from '../packages';

export const TOOLS = join(KEPT, 'oracles');
mkdirSync(TOOLS, { recursive: true });

export const output = (program, args, options = {}) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe', ...options });

/** An oracle's answer about published packages never changes, so it is kept between runs. */
export async function keptAnswer(name, ask) {
  const path = join(TOOLS, `${name.replace(/[^\w.-]+/g, '+')}.json`);
  if (!existsSync(path)) writeFileSync(path, JSON.stringify(await ask()));
  return JSON.parse(readFileSync(path, 'utf8'));
}
