// Programs from conda-forge, for one run of a benchmark.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { hasProgram } from '../../app/platform/system/system-packages';
import { scratchFolder } from '../fixtures/scratch';

/** The folder that they are installed in. */
export function fromConda(...args) {
  if (!hasProgram('micromamba')) throw new Error('micromamba is missing: install it to run this benchmark');
  const prefix = join(scratchFolder(), 'conda');
  execFileSync('micromamba', ['create', '--yes', '--quiet', '--channel', 'conda-forge', '--prefix', prefix, ...args], {
    stdio: ['ignore', 'ignore', 2],
  });
  return prefix;
}
